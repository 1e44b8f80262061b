export { readCorpus as readFathomCorpus, readQuestions as readFathomQuestions } from "./data/read.js";
export type { CorpusEntry as FathomTerm, Question as FathomQuestion } from "./data/schema.js";
export * from "./generation/public.js";
export type { Options as FathomOptions } from "./options.js";
