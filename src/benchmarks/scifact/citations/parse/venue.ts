import { trimmed } from "../markup.js";
import { openingNames } from "./names.js";
import { MONTH } from "./years.js";

const EDITORS = /^.{0,200}?(?:\((?:[Ee]ds?|Hrsg|Hg|dir)\.?\)|\b(?:editors?|eds)\b\.?)[.,:]? /;
const EDITED_BY = /^(?:[Ee]dited by|[Tt]ranslated by|[Ee]ds?\.|[Tt]rans\.) /;
const EDITION = /^\(?(?:\d{1,2}(?:st|nd|rd|th)|Rev\.) ed(?:ition|n)?\.?\)?[.,]? ?/;
/** Where a model starts to say why it cites the work. */
const REMARK = /(?:^|\.) [-–—→] | → /;
const END = new RegExp(
  String.raw`[,.;:]? \(?(?:(?:vol(?:ume)?|no|pp?|pages?|v)\b\.? ?[\dIVX]|n°|(?:\d{1,2} )?${MONTH} \d|e?\d{1,7}[a-z]?(?:$|[,.:;()–-]| [(\dp]| ${MONTH}))|[,.] (?:edited by|eds?\. )|(?<=\p{L}{5})\. [\p{L} ,]{3,30}: `,
  "iu",
);

/** The journal, book or publisher, without editors, volume, pages and date. */
export function venueAmong(details: string): string | null {
  let text = trimmed(details, ' .,;:(”"', "")
    .replace(EDITION, "")
    .replace(/^\(?\d{4}[a-z]?\)?[.,] /, "");
  if (/^in:? /i.test(text)) text = text.replace(/^in:? /i, "").replace(EDITORS, "");
  else if (EDITED_BY.test(text)) {
    text = text.replace(EDITED_BY, "");
    text = text.slice(openingNames(text)?.end ?? 0);
  }
  const [named = ""] = ` ${text}`.split(END, 1);
  const venue = trimmed(named.split(REMARK, 1)[0] ?? "", " .,;:", named.includes("(") ? " .,;:(" : " .,;:()");
  return /\p{L}{2}/u.test(venue) ? venue : null;
}
