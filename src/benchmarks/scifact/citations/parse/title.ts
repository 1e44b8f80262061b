import { trimmed } from "../markup.js";
import { CONTAINER, commaEnd, isDetail, PLACE_AND_PUBLISHER, VENUE_WORD } from "./comma-styles.js";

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
  if (isDetail(then) || next.split(" ").length < 3) return true;
  return (
    /[, ] ?\d{1,4}(?:[,(:;]| \()|, (?:vol|pp?|no)$/i.test(next) ||
    (PLACE_AND_PUBLISHER.test(next) && /\d{4}$/.test(next))
  );
}

function stopEnds(title: string, following: string): boolean {
  if (/\.\.$| \.$/.test(title) || following.startsWith(".")) return false;
  if (ABBREVIATION.test(title)) {
    const mayEnd = /(?:\p{Lu}|spp?|nov|al|Jr)$/u.test(title) && !/ \p{Ll}{4}/u.test(following.slice(0, 30));
    return (
      /^(?:In:? \p{Lu}|Journal)/u.test(following) ||
      (mayEnd && /^\p{Lu}[^.]{0,50}(?:, \d|\. \d{4}| \d+[,:(])/u.test(following))
    );
  }
  // "E. coli", and a chapter's number.
  if (/(?:^|[ (])\p{Lu}$/u.test(title) && /^\p{Ll}/u.test(following)) return false;
  if (/^(?:(?:Chap(?:ter|itre) |Part )?(?:\d{1,2}|[IVX]{1,4})|\p{Lu})$/u.test(title)) return false;
  // A numbered part goes on: "Studies of wings. II. Lift".
  if (/^(?:Part )?(?:[IVX]{1,4}|\d)[.:] \p{Lu}/u.test(following)) return false;
  return !/[.:] (?:Part )?(?:[IVX]{1,4}|\d)$/.test(title) || /^[^.]{0,60}\d/.test(following);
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
  const abbreviated = sentences.length > 2 || text[venue.length] === "." || (sentences[0] ?? "").length <= 5;
  return abbreviated && sentences.every((part) => part.split(" ").length <= 2) && (sentences[0] ?? "").length <= 8;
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
