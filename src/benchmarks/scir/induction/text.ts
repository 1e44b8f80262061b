import type { Fact, Study } from "./formal.js";

export const INTRODUCTION =
  "The drugs of this study are fictional. One rule, about what two drugs do to one and the same protein, decides " +
  "whether they interact. A relation between a drug and a protein that is not stated does not hold. Nothing is " +
  "known of pairs of drugs that were not tested together.";

export const QUESTION = "Which rule holds for every pair that interacts, and for no pair that does not?";

const VERBS: Record<Fact["role"], string> = {
  inhibitor: "inhibits",
  inducer: "induces",
  substrate: "is a substrate of",
  binder: "binds",
  agonist: "is an agonist of",
  antagonist: "is an antagonist of",
};

export function factSentence({ drug, role, kind, protein }: Fact): string {
  return `${drug} ${VERBS[role]} the ${kind} ${protein}.`;
}

export function observationSentences(study: Study): string[] {
  return [
    ...study.interacting.map(([a, b]) => `${a} and ${b} interact.`),
    ...study.not_interacting.map(([a, b]) => `${a} and ${b} do not interact.`),
  ];
}

export function inductionEvidence(study: Study): string {
  const sections = { Facts: study.facts.map(factSentence).sort(), Observations: observationSentences(study) };
  return Object.entries(sections)
    .filter(([, sentences]) => sentences.length > 0)
    .map(([title, sentences]) => [`${title}:`, ...sentences].join("\n- "))
    .join("\n\n");
}
