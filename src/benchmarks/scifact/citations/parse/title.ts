import { trimmed } from "../markup.js";
import { MONTH } from "./years.js";

const QUOTES: Record<string, string> = {
  "“": '”"“',
  '"': '"”',
  "‘": "’'",
  "'": "'’",
  "«": "»",
  "„": '“”"',
  "»": "«",
  "”": "”",
  "`": "'’",
};
const ABBREVIATION =
  /(?:^|[ (])(?:vs?|[Ss]t|Dr|Mrs?|Ms|Mt|Jr|[Nn]os?|[Vv]ols?|f|spp?|ssp|var|subsp|cv|ca?|cf|al|nov|gen|pv|Inc|Co|e\.g|i\.e|(?:\p{Lu}\. ?){1,3}\p{Lu})$/u;
const VENUE_WORD =
  /\b(?:Journal|Proceedings|Proc|Transactions|Trans|Conference|Symposium|Workshop|Press|University|Univ|Review|Letters|Annals|Bulletin|Revue|Zeitschrift|Verlag|Publish\w+|Books|Tech(?:nical|\.) [Rr]ep\w*|[Tt]hesis|[Dd]issertation|arXiv|IEEE|ACM|Springer|Wiley|Elsevier|Routledge|J\.)/;
const NUMBERS = String.raw`(?:[Vv]ol(?:ume)?\b|v\.|[Nn]o\b\.? ?\d|n°|pp?\b\.? ?\d|pages? \d|t\. ?[\dIVX]|Bd\.|S\. \d)`;
/** A part that gives a volume, pages or a date, and so follows the venue. */
const DETAIL = new RegExp(String.raw`^(?:${NUMBERS}|\(?\d{1,6}[a-z]?(?:$|[.:;()]| ?[-–(]| \d| [np]))`);
const DATE = new RegExp(String.raw`^(?:\d{1,2} )?${MONTH} \d`, "i");
const ENDS_IN_DETAIL = new RegExp(String.raw` (?:${NUMBERS}|\(?\d{1,4}(?:$|\)$|\.$| ?[(:;]\s?\w))`);
const CONTAINER =
  /^(?:[Ii]n:? [\p{Lu}\d]|in: |dans |[ée]ds?\.(?: |$)|edited by|trans(?:\.|lated)|Hrsg|hg\. |\d(?:st|nd|rd|th) ed|Ph\.? ?D|Master|[Pp]reprint|presented at)/u;
const PLACE_AND_PUBLISHER = /^\p{Lu}[\p{L}.-]{1,20}(?: \p{Lu}[\p{L}.-]{1,20}){0,2}(?:, [\p{L}.]{2,12})? ?: \p{Lu}/u;
const BRACKETED_DETAILS =
  / \((?=[\p{L} ,.]{3,30}: \p{Lu}[^()]{2,60}\)(?:[.,]|$)|[^()]{0,120}(?:[,:] |Press )(?:1[4-9]|20)\d\d\)|(?:1[4-9]|20)\d\d[a-z]?\)(?:[.,:]|$))/u;
const REMARK =
  / ?(?:\((?:\d{1,2}(?:st|nd|rd|th|e |\.ª|\. Aufl)|[Rr]ev\.|Vols?\.|pp\.|No\.|Version|Doctoral|Master|Unpublished|[^()]{0,60}(?:Trans|Eds?)\.)[^()]{0,80}\)|\[[^[\]]{1,80}\])$/;

export interface TitleSplit {
  title: string;
  details: string;
}

function quoted(text: string): TitleSplit | undefined {
  const closers = QUOTES[text.charAt(0)];
  if (!closers) return undefined;
  let depth = 0;
  for (let at = 1; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === text.charAt(0) && text[at - 1] === " " && /\p{L}/u.test(text.charAt(at + 1))) depth++;
    else if (closers.includes(char) && !/\p{L}/u.test(text.charAt(at + 1)) && depth-- <= 0) {
      depth = 0;
      const details = text.slice(at + 1);
      const punctuated = /[.,?!]/.test(text.charAt(at - 1)) || /^(?: ?[.,;]|$)/.test(details);
      // A title may only open with a quotation, and an apostrophe is no quotation mark.
      if (/^: \p{Lu}/u.test(details)) return /”/.test(details) ? quoted(`“${text.slice(1, at)}${details}`) : undefined;
      if (punctuated || (/^ (?:[\p{Lu}(\d]|in\b)/u.test(details) && !/s[’']$/.test(text.slice(at - 1, at + 1))))
        return { title: text.slice(1, at), details };
    }
  }
  return undefined;
}

function isOpen(text: string): boolean {
  return text.lastIndexOf("(") > text.lastIndexOf(")") || text.lastIndexOf("[") > text.lastIndexOf("]");
}

/** After a question comes either the venue or the rest of the title, which would end in a stop before any volume. */
function questionEnds(following: string): boolean {
  if (/^\p{Ll}/u.test(following) && !/^(?:in:? \p{Lu}|arXiv|eLife|bioRxiv)/u.test(following)) return false;
  const next = following.split(/[.?!] /, 1)[0] ?? "";
  if (CONTAINER.test(next) || next.length >= following.length - 1) return true;
  const then = following.slice(next.length + 2);
  if (DETAIL.test(then) || DATE.test(then) || next.split(" ").length < 3) return true;
  return (
    /[, ] ?\d{1,4}(?:[,(:;]| \()|, (?:vol|pp?|no)$/i.test(next) ||
    (PLACE_AND_PUBLISHER.test(next) && /\d{4}$/.test(next))
  );
}

function stopEnds(title: string, following: string): boolean {
  if (/\.\.$| \.$/.test(title) || following.startsWith(".")) return false;
  if (ABBREVIATION.test(title))
    return (
      /^(?:In:? \p{Lu}|Journal)/u.test(following) ||
      (/(?:\p{Lu}|spp?|nov|al|Jr)$/u.test(title) &&
        /^\p{Lu}[^.]{0,50}(?:, \d|\. \d{4})/u.test(following) &&
        !/ \p{Ll}{4}/u.test(following.slice(0, 30)))
    );
  // "E. coli", and the initial in "John F. Kennedy".
  if (/(?:^|[ (])\p{Lu}$/u.test(title) && /^\p{Ll}/u.test(following)) return false;
  if (/^(?:(?:Chap(?:ter|itre) |Part )?(?:\d{1,2}|[IVX]{1,4})|\p{Lu})$/u.test(title)) return false;
  // A numbered part goes on: "Studies of wings. II. Lift".
  if (
    /^(?:Part )?(?:[IVX]{1,4}|\d)[.:] \p{Lu}/u.test(following) ||
    (/[.:] (?:Part )?(?:[IVX]{1,4}|\d)$/.test(title) && !/^[^.]{0,60}\d/.test(following))
  )
    return false;
  return true;
}

function sentenceEnd(text: string): number {
  for (const { 0: mark, index } of text.matchAll(/[.?!][”"’]?(?= |$)|(?<=\p{Ll}{3})\.(?=\p{Lu}\p{Ll})|。/gu)) {
    const title = text.slice(0, index);
    const following = text.slice(index + mark.length, index + 400).trimStart();
    if (isOpen(title.slice(-80)) && /^[^([]{0,80}[)\]]/.test(following)) continue;
    if (/^[?!]/.test(mark) ? questionEnds(following) : stopEnds(title, following)) return index + mark.length;
  }
  return text.length;
}

function isNameLike(part: string): boolean {
  const words = part.split(" ");
  return /^\p{Lu}/u.test(part) && words.length <= 4 && !words.some((word) => /^\p{Ll}{4}/u.test(word));
}

/** Where the title ends in styles that part the fields with commas. `sentence` runs on into the details. */
function commaEnd(sentence: string, following: string, commaStyle: boolean): number | undefined {
  const editor = /, (?:[ée]ds?|trans|tr|hg)\.$/.exec(sentence);
  if (editor && !commaStyle) return editor.index;
  const parts = sentence.split(", ");
  const endOf = (count: number): number => parts.slice(0, Math.max(1, count)).join(", ").length;
  const container = parts.findIndex((part, index) => index > 0 && CONTAINER.test(part));
  const finished = following === "" || DETAIL.test(following) || DATE.test(following) || /^[\dIVX]/.test(following);
  if (!commaStyle && !finished && !/, (?:\p{Lu}\p{L}{0,5}|in \p{Lu})\.$/u.test(sentence)) return undefined;
  const detail = parts.findIndex(
    (part, index) =>
      index > 0 &&
      (DETAIL.test(part) || DATE.test(part) || ENDS_IN_DETAIL.test(part)) &&
      (finished || !/^\d{4} ?[-–] ?\d{2,4}\.$/.test(part)),
  );
  if (container > 0 && (detail < 0 || container <= detail)) return endOf(container);
  if (
    detail < 0 &&
    !commaStyle &&
    !(following === "" && VENUE_WORD.test(parts.slice(1).join())) &&
    !/, (?:J|Proc|Int|Phys|Am|Ann)\.$/.test(sentence)
  )
    return undefined;
  const last = parts[detail] ?? "";
  let venue = detail < 0 ? parts.length - 1 : DETAIL.test(last) || DATE.test(last) ? detail - 1 : detail;
  if (detail < 0 && following !== "" && !isNameLike(parts[venue] ?? "") && !VENUE_WORD.test(parts[venue] ?? ""))
    return undefined;
  const named = parts.findIndex(
    (part, index) => index > 0 && index <= venue && (VENUE_WORD.test(part) || PLACE_AND_PUBLISHER.test(part)),
  );
  if (named > 0) venue = named;
  // A publisher and its town are two parts.
  const inJournal = /^(?:[Vv](?:ol)?\.|\d{1,3}\b)/.test(last);
  while (!inJournal && venue > 1 && isNameLike(parts[venue - 1] ?? "") && isNameLike(parts[venue] ?? "")) venue--;
  return parts.length > 1 ? endOf(venue) : undefined;
}

/** Whether the text is only a journal's name with a volume and pages, as physicists and chemists cite. */
function lacksTitle(text: string): boolean {
  if (/^In:? .{0,80}\(Eds?\.\)/.test(text)) return true;
  const venue = /^([^\d]{2,90}?)[,.]? ?(?:[Vv]ol\. ?)?\(?\d{1,4}\)?(?:[,:;] ?| ?\(| )\(?(?:pp?\. ?)?[A-Z]?\d/.exec(
    text,
  )?.[1];
  if (venue === undefined || /[:?“"]/.test(venue) || /\b(?!and|the|for|der|und|des)\p{Ll}{3}/u.test(venue))
    return false;
  const sentences = venue.split(/[.,] /);
  if (sentences.length === 1) return venue.split(" ").length <= 4 || VENUE_WORD.test(venue);
  return sentences.every((part) => part.split(" ").length <= 2) && (sentences[0] ?? "").length <= 8;
}

/** Parts what follows the authors into the title and the details. `commaStyle`: a comma followed the authors. */
export function splitTitle(text: string, commaStyle: boolean): TitleSplit {
  const inQuotes = quoted(text);
  if (inQuotes) return inQuotes;
  if (lacksTitle(text)) return { title: "", details: text };
  let end = sentenceEnd(text);
  const bracket = BRACKETED_DETAILS.exec(text.slice(0, end + 1))?.index;
  if (bracket !== undefined && /^ \(\D/.test(text.slice(bracket))) end = bracket;
  else end = commaEnd(text.slice(0, end), text.slice(end).trim(), commaStyle) ?? end;
  const dated = / ?\((?:1[4-9]|20)\d\d[a-z]?\)\.?$/.exec(text.slice(0, end));
  if (dated) end = dated.index;
  end = /, (?:eds?\.|trans\.|edited by) /.exec(text.slice(0, end))?.index ?? end;
  return { title: text.slice(0, end), details: text.slice(end) };
}

export function cleanTitle(title: string): string {
  const bare = trimmed(title, " .,:;", " .,:;。");
  return trimmed(bare.replace(REMARK, ""), "", " .,") || trimmed(bare, "[", "]");
}
