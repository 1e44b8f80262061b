// What is scored of a model that never stops. Each is several times what the prompts ask for, and bounds a cost.
export const MAX_CLAIM_SENTENCES = 50;
export const MAX_RATED_SENTENCES = 500;
export const MAX_REFERENCES = 50;
export const MAX_REFERENCE_LIST_LENGTH = 30_000;
