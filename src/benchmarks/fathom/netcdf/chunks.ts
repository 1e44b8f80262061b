import type { Dataset } from "h5wasm/node";
import type { Variable } from "./types.js";

export function chunkReader(_dataset: Dataset, _descriptor: number): Variable["read"] | undefined {
  return undefined;
}
