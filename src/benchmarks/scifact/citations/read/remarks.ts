import { openingNames } from "../parse/names.js";
import { LIST_MARKER, withoutEmphasis } from "../parse/tidy.js";
import { isDated } from "../parse/years.js";
import { LOOKAHEAD, opensReference, opensRemark, opensWithNames } from "./openings.js";

export const DOI = /10\.\d{4,9}\//;
const VOLUME_OR_PAGES = /\d ?\(\d{1,3}\)|\d[,:] ?\d{1,5}[-–]\d/;
const INITIAL = /\b\p{Lu}(?:\.|\p{Lu}?(?:,| \(|$))/u;
const ADVICE = /\b(?:verify|explanations?|notes?|tips?|try|search\w*|suggest\w*|how to|databases)\b/i;

const isLocated = (text: string): boolean => DOI.test(text) || VOLUME_OR_PAGES.test(text);

export function isProse(text: string): boolean {
  if (opensReference(text) || isLocated(text)) return false;
  if (opensRemark(text) || (!opensWithNames(text) && / (?:is|are|was|were|has|have|we) /.test(text))) return true;
  return (
    !isDated(text) &&
    !/https?:/.test(text) &&
    !(opensWithNames(text) && /\. \S/.test(text)) &&
    !/\b\p{Lu}\. \p{Lu}/u.test(text)
  );
}

/** Whether a heading brings in advice, such as "To verify them:", whose points are no references. */
export function headsAdvice(heading: string): boolean {
  return ADVICE.test(heading.slice(-120));
}

/** The first surname and the year of an author-year opening, and what stands between and after them. */
function citationOf(text: string): { key: string; names: string; rest: string } | undefined {
  const start = withoutEmphasis(text.slice(0, LOOKAHEAD).replace(LIST_MARKER, ""));
  const [, names, year, rest = ""] = /^([^()]{2,200}) \((\d{4}[a-z]?)\)(.*)$/.exec(start) ?? [];
  return names === undefined ? undefined : { key: `${names.split(/[ ,]/, 1)[0]} ${year}`, names, rest };
}

/**
 * Tells, of each entry in turn, whether it only talks of a work: "Lee (2001) showed that…", or "Lee (2001): the source
 * of…" below the reference itself. Read as a reference, that would be an invented title.
 */
export function mentionTest(): (text: string) => boolean {
  const cited = new Set<string>();
  return (text) => {
    const citation = citationOf(text);
    if (!citation) return false;
    const { key, names, rest } = citation;
    if (isLocated(text) || (INITIAL.test(names) && openingNames(names))) {
      cited.add(key);
      return false;
    }
    return /^,? \p{Ll}{2,} /u.test(rest) || (cited.has(key) && /^ ?[:–—-] /.test(rest));
  };
}
