import type { TrackName } from "../tiers.js";
import { causalClaims } from "./causal.js";
import type { Claim, Reference } from "./claims.js";
import { deductionClaims } from "./deduction.js";
import { inductionClaims } from "./induction.js";

interface Itemiser {
  claims(formal: unknown, reference: Reference): Claim[];
}

const ITEMISERS: Record<TrackName, Itemiser> = {
  deduction: { claims: deductionClaims },
  induction: { claims: inductionClaims },
  causal: { claims: causalClaims },
};

export interface Discrepancy {
  kind: "missed" | "invented" | "altered" | "miscopied";
  /** What the task says. */
  expected?: string;
  /** What the model wrote. */
  found?: string;
}

export interface Comparison {
  /** How many claims the task makes, how many the model made, and how many both did. */
  expected: number;
  stated: number;
  matched: number;
  discrepancies: Discrepancy[];
}

function distinctClaims(track: TrackName, formal: unknown, reference: Reference): Map<string, Claim> {
  return new Map(ITEMISERS[track].claims(formal, reference).map((claim) => [claim.key, claim]));
}

/** How a formal object that a model wrote differs from the true one. Order and repetition do not count. */
export function compareFormal(track: TrackName, formal: unknown, reference: Reference): Comparison {
  const expected = distinctClaims(track, reference.formal, reference);
  const stated = distinctClaims(track, formal, reference);
  const extra = [...stated.values()].filter(({ key }) => !expected.has(key));
  const matched = stated.size - extra.length;
  const lacking = [...expected.values()].filter(({ key }) => !stated.has(key));
  const discrepancies = lacking.map(({ subject, text, isNumber }): Discrepancy => {
    const twin = extra.findIndex((claim) => claim.subject === subject);
    if (twin < 0) return { kind: "missed", expected: text };
    return { kind: isNumber ? "miscopied" : "altered", expected: text, found: extra.splice(twin, 1)[0]?.text };
  });
  for (const { text } of extra) discrepancies.push({ kind: "invented", found: text });
  return { expected: expected.size, stated: stated.size, matched, discrepancies };
}
