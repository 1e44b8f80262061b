import { MONTH } from "./years.js";

export const VENUE_WORD =
  /\b(?:Journal|Proceedings|Proc|Transactions|Trans|Conference|Symposium|Workshop|Press|University|Univ|Review|Letters|Annals|Bulletin|Revue|Zeitschrift|Verlag|Publish\w+|Books|Tech(?:nical|\.) [Rr]ep\w*|[Tt]hesis|[Dd]issertation|arXiv|IEEE|ACM|Springer|Wiley|Elsevier|Routledge|J\.)/;
const NUMBERS = String.raw`(?:[Vv]ol(?:ume)?\b|v\.|[Nn]o\b\.? ?\d|n°|pp?\b\.? ?\d|pages? \d|t\. ?[\dIVX]|Bd\.|S\. \d)`;
/** A part that gives a volume, pages or a date, and so follows the venue. */
const DETAIL = new RegExp(String.raw`^(?:${NUMBERS}|\(?\d{1,6}[a-z]?(?:$|[.:;()]| ?[-–(]| \d| [np]))`);
const DATE = new RegExp(String.raw`^(?:\d{1,2} )?${MONTH} \d`, "i");
const ENDS_IN_DETAIL = new RegExp(String.raw` (?:${NUMBERS}|\(?\d{1,4}(?:$|\)$|\.$| ?[(:;]\s?\w))`);
export const CONTAINER =
  /^(?:[Ii]n:? [\p{Lu}\d]|in: |dans |(?:[ée]ds?|hg)\.(?: |$)|edited by|trans(?:\.|lated)|Hrsg|hg\. |\d(?:st|nd|rd|th) ed|Ph\.? ?D|Master|[Pp]reprint|presented at)/u;
export const PLACE_AND_PUBLISHER =
  /^\p{Lu}[\p{L}.-]{1,20}(?: \p{Lu}[\p{L}.-]{1,20}){0,2}(?:, [\p{L}.]{2,12})? ?: \p{Lu}/u;
const ABBREVIATED_START = /^(?:J|Proc|Int|Phys|Am|Ann|pp?|[ée]ds?|trans|hg|Ph\.D|in \p{Lu})\.$/u;
const ABBREVIATED_REST = /^(?:\p{Lu}\p{L}{0,12}\.? ){0,3}\p{Lu}\p{L}{0,12}\., \d/u;

function isNameLike(part: string): boolean {
  const words = part.split(" ");
  return /^\p{Lu}/u.test(part) && words.length <= 4 && !words.some((word) => /^\p{Ll}{4}/u.test(word));
}

export const isDetail = (part: string): boolean => DETAIL.test(part) || DATE.test(part);

/** A venue may take several parts, such as a publisher and its town. */
function venueStart(parts: string[], venue: number, inJournal: boolean): number {
  const names = (part: string): boolean => VENUE_WORD.test(part) || PLACE_AND_PUBLISHER.test(part);
  const named = parts.findIndex((part, index) => index > 0 && index <= venue && names(part));
  let start = named > 0 ? named : venue;
  while (!inJournal && start > 1 && isNameLike(parts[start - 1] ?? "") && isNameLike(parts[start] ?? "")) start--;
  return start;
}

/** How many of a sentence's comma-separated parts are the title, where the sentence runs on into the venue. */
function titleParts(parts: string[], following: string, commaStyle: boolean): number | undefined {
  const last = parts.at(-1) ?? "";
  // The sentence stopped at an abbreviation, as in "…, J. Chem. Phys., 5" or "…, pp. 3".
  const abbreviated =
    ABBREVIATED_START.test(last) || (/^\p{Lu}\p{L}{1,9}\.$/u.test(last) && ABBREVIATED_REST.test(following));
  const finished = following === "" || isDetail(following) || /^[\dIVX]+\b/.test(following);
  if (!commaStyle && !finished && !abbreviated) return undefined;
  const endsTitle = (part: string): boolean => !finished && /^\d{4} ?[-–] ?\d{2,4}\.$/.test(part);
  const detail = parts.findIndex(
    (part, index) => index > 0 && (isDetail(part) || ENDS_IN_DETAIL.test(part)) && !endsTitle(part),
  );
  const container = parts.findIndex((part, index) => index > 0 && CONTAINER.test(part));
  if (container > 0 && (detail < 0 || container <= detail)) return container;
  if (detail > 0) {
    const part = parts[detail] ?? "";
    const inJournal = /^(?:[Vv](?:ol)?\.|\d{1,3}\b)/.test(part);
    return venueStart(parts, isDetail(part) ? detail - 1 : detail, inJournal);
  }
  const hasVenue = commaStyle
    ? following === "" || isNameLike(last) || VENUE_WORD.test(last)
    : following === "" && VENUE_WORD.test(parts.slice(1).join());
  return hasVenue || abbreviated ? venueStart(parts, parts.length - 1, abbreviated) : undefined;
}

/** Where the title ends in styles that part the fields with commas. */
export function commaEnd(sentence: string, following: string, commaStyle: boolean): number | undefined {
  const parts = sentence.split(", ");
  const count = parts.length > 1 ? titleParts(parts, following, commaStyle) : undefined;
  return count === undefined ? undefined : parts.slice(0, Math.max(1, count)).join(", ").length;
}
