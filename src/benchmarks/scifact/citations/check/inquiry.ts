import type { Comparison } from "../match/compare.js";
import { upstreamFindsTitle } from "../match/upstream.js";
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

/** The published rule asks Crossref and OpenAlex. */
export function countsUpstream({ source }: { source: CitationSource }): boolean {
  return source !== "datacite";
}

export function upstreamHasDoi({ reference, named }: Inquiry): boolean {
  return reference.doi !== null && named !== undefined && countsUpstream(named.work);
}

export function upstreamHasTitle({ reference, candidates }: Inquiry): boolean {
  const titles = candidates.filter(countsUpstream).map((work) => work.depositedTitle ?? "");
  return upstreamFindsTitle(reference.title ?? "", titles);
}

/** A title, or enough to find an article that is cited without one. */
export function isSearchable({ text, authors, year, title, venue }: ParsedReference): boolean {
  return title !== null || (authors !== null && year !== null && venue !== null && /\d/.test(text.replace(year, "")));
}
