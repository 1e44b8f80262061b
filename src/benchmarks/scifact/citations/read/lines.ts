import { withoutEmphasis } from "../parse/tidy.js";
import { isDated } from "../parse/years.js";
import type { ParsedReference } from "../types.js";
import { opensWithAuthorAndDate } from "./openings.js";

const LIST_NAMES =
  "references?(?: list| cited| and notes)?|bibliograph(?:y|ie)|works cited|literature cited|citations|" +
  "literatur(?:verzeichnis)?|références|referencias";
const HEADING = new RegExp(String.raw`^(?:#{1,6} )?(?:[\dIVX]{1,4}\.? )?(?:${LIST_NAMES}):?$`, "i");
const LATER_SECTIONS =
  String.raw`appendi(?:x|ces)\b.{0,80}|supplementary (?:materials?|information)|acknowledge?ments?|` +
  "figure (?:legends|captions)|author contributions";
const NEXT_SECTION = new RegExp(String.raw`^(?:#{1,6} )?(?:[A-Z\d]{1,2}\.? )?(?:${LATER_SECTIONS})$`, "i");
const TAIL_LENGTH = 200;
const MAX_CELLS = 100;

export interface Line {
  text: string;
  afterBlank: boolean;
  indented: boolean;
  /** Where the line stands for a reference that has been read already. */
  reference?: ParsedReference;
}

export function isReferencesHeading(text: string): boolean {
  // Small capitals come out of a PDF as "R EFERENCES".
  return text.length < 60 && HEADING.test(withoutEmphasis(text).replace(/\b(\p{Lu}) (?=\p{Lu}{4})/gu, "$1"));
}

export function isNextSection(text: string): boolean {
  return text.length < 120 && NEXT_SECTION.test(withoutEmphasis(text));
}

/** Cells that were copied from a spreadsheet, as Markdown writes them. */
function asTableRow(line: string): string {
  const cells = line.split("\t", MAX_CELLS);
  return cells.filter((cell) => /\p{L}|\d{4}/u.test(cell)).length > 2 ? `| ${cells.join(" | ")} |` : line;
}

/** Without Markdown's mark of a quotation, or what is left of a JSON array that was cut short. */
function tidyLine(line: string): string {
  const text = asTableRow(line).replace(/\s+/g, " ").trim().replace(/^> ?/, "");
  return /^\[?"([^"]{1,2000}\(\d{4}\)[^"]{1,2000})"?,?\]?$/.exec(text)?.[1] ?? text;
}

export function linesOf(text: string): Line[] {
  const raw = text.split(/\r\n?|[\n\f\u2028]/);
  return raw.flatMap((line, index) => {
    const tidy = tidyLine(line);
    if (!/[\p{L}\p{N}]/u.test(tidy) || tidy.startsWith("```")) return [];
    return [{ text: tidy, afterBlank: !raw[index - 1]?.trim(), indented: /^\s/.test(line) }];
  });
}

/** In a manuscript, only what stands under the heading. A heading with no reference below it is not that heading. */
export function referenceSection(lines: Line[]): Line[] {
  const lastDated = lines.findLastIndex((line) => isDated(line.text));
  const start = lines.findIndex((line, index) => index <= lastDated && isReferencesHeading(line.text));
  // A base model gives its list at once, and may then ramble on to another heading.
  const below = opensWithAuthorAndDate(lines[0]?.text ?? "") ? lines : lines.slice(start + 1);
  const end = start < 0 ? -1 : below.findIndex((line) => isNextSection(line.text));
  return (end < 0 ? below : below.slice(0, end)).filter((line) => !isReferencesHeading(line.text));
}

function splitsAddress(tail: string, next: string): boolean {
  if (!/(?:https?:|\b10\.\d{4,9}|doi\.|doi\S{0,8} ?10\.$)\S*$/i.test(tail) || /^https?:|^doi\b/i.test(next))
    return false;
  if (/[/_(:-]$/.test(tail)) return true;
  return tail.endsWith(".") ? /^[\d\p{Ll}]/u.test(next) : /^[./]\S|^[\da-z][\w./-]{0,80}$/.test(next);
}

/** A word or an address that was broken at the end of a line is made whole. */
export function joinLines(lines: string[]): string {
  const joined = lines.map((line, index) => {
    const [tail, next] = [line.slice(-TAIL_LENGTH), lines[index + 1]];
    if (next === undefined || splitsAddress(tail, next)) return line;
    if (/\p{Ll}-$/u.test(tail) && /^\p{Ll}/u.test(next)) return line.slice(0, -1);
    return /\S[-–]$/.test(tail) ? line : `${line} `;
  });
  return joined.join("");
}
