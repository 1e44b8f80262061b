export { checkReferences } from "./check/check.js";
export { expectedLookups } from "./check/estimate.js";
export { parseReferences } from "./read/references.js";
export * from "./types.js";
