export const CERTAINTY_ESTIMATOR = "hedge-count";
export const ASPECTS = ["Number", "Extent", "Probability", "Condition", "Suggestion", "Framing"] as const;
export type Aspect = (typeof ASPECTS)[number];
export type AspectLabel = "Certain" | "Uncertain" | "NotPresent";

export interface SentenceCertainty {
  /** From 1 to 6; higher is more certain. */
  certainty: number;
  aspects: Record<Aspect, AspectLabel>;
}

/** A first estimate from the number of hedges. */
export function estimateCertainty(sentences: readonly string[]): SentenceCertainty[] {
  return sentences.map((sentence) => {
    const hedges =
      sentence.match(/\b(?:may|might|could|suggests?|possibl[ey]|likely|appears?|seems?)\b/gi)?.length ?? 0;
    const aspects = Object.fromEntries(ASPECTS.map((aspect) => [aspect, "NotPresent"])) as Record<Aspect, AspectLabel>;
    return {
      certainty: Math.max(1, 5 - hedges),
      aspects: { ...aspects, Probability: hedges ? "Uncertain" : "Certain" },
    };
  });
}
