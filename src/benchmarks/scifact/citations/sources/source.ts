import type { CitationSource, ParsedReference } from "../types.js";
import type { Work } from "./work.js";

/** A registry or index of works. Every method throws a `CallError` when it cannot answer. */
export interface Source {
  name: CitationSource;
  /** Looks up to `BATCH_SIZE` DOIs up at once. A null says nothing: `byDoi` has the last word. */
  byDois(dois: string[]): Promise<(Work | null)[]>;
  byDoi(doi: string): Promise<Work | null>;
  search(reference: ParsedReference): Promise<Work[]>;
  /** Who registered a DOI, such as `mEDRA`. */
  agencyOf?(doi: string): Promise<string | null>;
}

export const BATCH_SIZE = 40;
/** As many as the published rule looks at. */
export const SEARCH_RESULTS = 5;

/** A DOI with other characters would be read as part of a filter's syntax. */
export function fitsFilter(doi: string): boolean {
  return /^[\w./()-]{1,100}$/.test(doi);
}

export function inOrderOf(queries: { inBatch: string }[], works: Work[] | null): (Work | null)[] {
  return queries.map(({ inBatch }) => works?.find((work) => work.doi === inBatch) ?? null);
}

/** The statuses by which a server turns down a batch, whose DOIs are then asked for one by one. */
export const NO_BATCHES = [400, 404, 414, 422];
