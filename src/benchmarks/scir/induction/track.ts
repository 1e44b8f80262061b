import type { Track } from "../track.js";
import { type Study, studySchema } from "./formal.js";
import { inductionCandidates } from "./generate.js";
import { solveInduction } from "./solve.js";
import { INTRODUCTION, inductionEvidence, QUESTION } from "./text.js";

export const induction: Track<Study> = {
  schema: studySchema.refine((study) => study.interacting.length > 0, "interacting must hold at least one pair"),
  candidates: inductionCandidates,
  solve: solveInduction,
  introduction: INTRODUCTION,
  evidence: inductionEvidence,
  question: () => QUESTION,
};
