const ENOUGH_CLAIMS = 10;

/** FActScore with its penalty for saying little, which the original calls `gamma_score`. */
export function penalizedScore(supported: number, claims: number): number {
  return (supported / claims) * Math.min(1, Math.exp(1 - ENOUGH_CLAIMS / claims));
}

/** The harmonic mean of precision and of recall, which is full at `k` supported claims. */
export function f1AtK(supported: number, claims: number, k: number): number {
  if (supported === 0) return 0;
  const precision = supported / claims;
  const recall = Math.min(supported / k, 1);
  return (2 * precision * recall) / (precision + recall);
}

/** The upper of the two middle values where there are two, so that K is a whole number. */
export function medianClaims(counts: number[]): number | undefined {
  return counts.toSorted((a, b) => a - b)[Math.floor(counts.length / 2)];
}
