import { openingNames } from "../parse/names.js";
import { LIST_MARKER, withoutEmphasis } from "../parse/tidy.js";

/** How much of a text is examined to tell whether a reference starts there. */
export const LOOKAHEAD = 300;
const AUTHOR_DATE =
  /^(?:(?:van|von|de[nr]?|d[aiou]|l[ae]) ){0,2}[^\p{Ll}\d][^;()]{1,250}[ .]\((?:\d{4}[a-z]?(?:, [^()]{3,20}|\/\d{4})?|n\.d\.|in press|(?:ca?\. )?\d{1,4} ?(?:B\.?C\.?(?:E\.?)?|AD|CE))\)(?:[.,:] ?| ?(?![ \p{Ll}]))\D{4}/u;
/** "Cambridge, MA: MIT Press" and "Washington, D.C.: ..." look like a name with initials. */
const PLACE = /^[\p{L} .]{2,30}, (?:[A-Z]{2}|[A-Z]\. ?[A-Z]\.) ?: /u;
const REMARK =
  /^\(?(?:Please |Note\b|NOTE|Disclaimer|N\.B\.|Here(?: are| is|['’]s) |(?:Sure|Certainly|Okay|Of course|Sorry)[,!]|These |This |The (?:following|above|references) |Below |I \p{Ll}|I['’]|As an AI|Let me |If you |Unfortunately|However,|It is |You |Keep in mind|Would you |Hope this|Feel free|(?:Be|Make) sure|Always (?:check|verify)|For (?:more|further) )/u;

function head(text: string): string {
  return withoutEmphasis(text.slice(0, LOOKAHEAD)).trimStart().replace(LIST_MARKER, "");
}

/** Whether the text opens as a model's words to the reader do. */
export function opensRemark(text: string): boolean {
  return REMARK.test(head(text));
}

export function opensWithNames(text: string): boolean {
  return openingNames(head(text)) !== undefined;
}

export function opensWithAuthorAndDate(text: string): boolean {
  const start = head(text);
  // Neither a sentence with a citation in it, nor the end of one reference and the start of the next.
  const names = start.split("(", 1)[0] ?? "";
  return AUTHOR_DATE.test(start) && !/\d{2}|(?: \p{Ll}{4,30}){2}|\p{L}{4}\. \p{L}/u.test(names) && !REMARK.test(start);
}

/** Whether the text opens as only a reference does. */
export function opensReference(text: string): boolean {
  const start = head(text);
  if (PLACE.test(start)) return false;
  const names = openingNames(start);
  if (!names) return opensWithAuthorAndDate(start);
  const [list, rest] = [start.slice(0, names.end), start.slice(names.end)];
  // "J. Chem. Phys. 12" is a journal, and "A. Lee (Ed.), ..." the middle of a chapter's reference.
  const isMiddle =
    /^[.,]? ?(?:\p{Lu}\p{Ll}{0,7}\.,? ){0,4}\d{1,3}\b/u.test(rest) ||
    (/\(Eds?\.\)$/.test(list) && rest.startsWith(","));
  if (names.certain) return !isMiddle;
  const endsInStop = (list.endsWith(".") ? /^ (?:[“"\p{Lu}]|\d{4}\. )/u : /^\. (?:[“"\p{Lu}]|\d{4}\. )/u).test(rest);
  return (endsInStop && /,| and /.test(list)) || opensWithAuthorAndDate(start);
}
