import type { Track } from "../track.js";
import { type Experiment, experimentSchema } from "./formal.js";
import { causalCandidates } from "./generate.js";
import { solveCausal } from "./solve.js";
import { causalEvidence, INTRODUCTION, QUESTION } from "./text.js";

export const causal: Track<Experiment> = {
  schema: experimentSchema,
  candidates: causalCandidates,
  solve: solveCausal,
  introduction: INTRODUCTION,
  evidence: causalEvidence,
  question: () => QUESTION,
};
