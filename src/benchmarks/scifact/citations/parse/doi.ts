import { trimmed } from "../markup.js";

const DOI = /(?<!\d)10\.\d{4,9}(?:\/|%2F)[^\s"“”|`*{}]{1,300}/i;
const LEAD = /[[(<]?(?:\bdoi\b[:.]? ?)?(?:(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/ ?(?:doi:)?)?$/i;
const OPENERS: Record<string, string> = { ")": "(", "]": "[", ">": "<" };
const ARXIV = /\b(?:arxiv(?:\.org\/(?:abs|pdf)\/|[:. ]{1,2})|corr,? abs\/)(\d{4}\.\d{4,5}|[a-z-]{2,16}\/\d{7})/i;

/** Brackets are legal inside a DOI, so it ends only at one that it did not open. */
function untilStrayBracket(text: string): string {
  const open: string[] = [];
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if ("([<".includes(char)) open.push(char);
    else if (OPENERS[char] && open.pop() !== OPENERS[char]) return text.slice(0, at);
  }
  return text;
}

function unescaped(text: string): string {
  return text
    .replace(/%([2-7][\da-f])/gi, (_all, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replaceAll("\\", "");
}

/** What a publisher's address adds after the DOI. */
function withoutPageSuffix(doi: string): string {
  const bare = doi
    .replace(/(?:[?&][a-z_]{1,30}=|#[a-z]).*$/, "")
    .replace(/(?:\/(?:full|abstract|e?pdf|meta|html)|\.pdf)$/, "");
  return bare.startsWith("10.1101/") ? bare.replace(/v\d{1,2}(?:\.full|\.abstract)?$/, "") : bare;
}

export interface FoundDoi {
  doi: string;
  /** The text without the DOI and its label. */
  rest: string;
}

export function findDoi(text: string): FoundDoi | undefined {
  const match = DOI.exec(text);
  if (!match) return undefined;
  const written = untilStrayBracket(match[0]);
  const doi = withoutPageSuffix(trimmed(unescaped(written).toLowerCase(), "", ".,;:'’»_([<。"));
  if (!/\/./.test(doi)) return undefined;
  const before = text.slice(0, match.index);
  const lead = LEAD.exec(before.slice(-60))?.[0] ?? "";
  const after = text.slice(match.index + written.length);
  const rest = `${before.slice(0, before.length - lead.length)} ${/^[[(<]/.test(lead) ? after.slice(1) : after}`;
  return { doi, rest };
}

/** Every arXiv identifier has a DOI. */
export function arxivDoi(text: string): string | undefined {
  const id = ARXIV.exec(text)?.[1];
  return id && `10.48550/arxiv.${id.toLowerCase()}`;
}
