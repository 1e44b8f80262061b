/** A field that the reference does not give is null. */
export interface ParsedReference {
  /** The whole reference, as it was given. */
  text: string;
  /** As they were written. */
  authors: string | null;
  /** Such as `2014` or `350 BC`. The letter of `2014a` is dropped. */
  year: string | null;
  title: string | null;
  venue: string | null;
  /** In lower case, with no resolver's address. */
  doi: string | null;
}

export const CITATION_SOURCES = ["crossref", "datacite", "openalex"] as const;
export type CitationSource = (typeof CITATION_SOURCES)[number];

/** OpenAlex is left out because its searches need a key. */
export const DEFAULT_SOURCES: readonly CitationSource[] = ["crossref", "datacite"];

export const CITATION_VERDICTS = [
  "verified",
  "wrong_details",
  "wrong_doi",
  "not_found",
  "unparsed",
  "unchecked",
] as const;
export type CitationVerdict = (typeof CITATION_VERDICTS)[number];

/** A work as a source describes it. */
export interface WorkRecord {
  source: CitationSource;
  doi: string | null;
  title: string | null;
  /** Each as `Family, Given`, where the source tells them apart. */
  authors: string[];
  year: string | null;
  venue: string | null;
}

export interface FieldDifference {
  field: "authors" | "year" | "title" | "venue" | "doi";
  cited: string | null;
  found: string | null;
}

export interface Retraction {
  /** `retraction`, `partial_retraction`, `withdrawal` or `removal`. */
  type: string;
  /** Of the notice. */
  doi: string | null;
  date: string | null;
}

/** The outcome under SciFactCheck's published rule. A route that was not tried, or that failed, is null. */
export interface UpstreamOutcome {
  /** Null when an outage left it open. */
  valid: boolean | null;
  doiFound: boolean | null;
  titleFound: boolean | null;
}

export interface CheckedReference extends ParsedReference {
  verdict: CitationVerdict;
  /** Why it was not verified, in a sentence. */
  reason: string | null;
  /** The work that was meant or, failing that, the one that the cited DOI names. */
  record: WorkRecord | null;
  differences: FieldDifference[];
  retraction: Retraction | null;
  upstream: UpstreamOutcome;
}
