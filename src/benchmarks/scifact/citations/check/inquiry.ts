import type { Comparison } from "../match/compare.js";
import type { Work } from "../sources/work.js";
import type { CitationSource, ParsedReference } from "../types.js";

export interface Failure {
  source: CitationSource;
  message: string;
}

/** What the sources have said so far of one reference. */
export interface Inquiry {
  reference: ParsedReference;
  /** The cited DOI or, without one, that of a cited arXiv identifier. */
  doi: string | null;
  /** The work that the DOI names. */
  named?: Comparison;
  /** Who registered a DOI that no source holds. */
  agency?: string | null;
  candidates: Work[];
  /** The best of the candidates, if any is the work meant. */
  found?: Comparison;
  searched: CitationSource[];
  doiFailures: Failure[];
  searchFailures: Failure[];
}

/** A title, or enough to find an article that is cited without one. */
export function isSearchable({ text, authors, year, title, venue }: ParsedReference): boolean {
  return title !== null || (authors !== null && year !== null && venue !== null && /\d/.test(text.replace(year, "")));
}
