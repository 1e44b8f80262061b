import { t95 } from "./distributions.js";
import { type Interval, sum, UNKNOWN } from "./intervals.js";

/** Two raters' labels for one thing. */
export type Rating = [string, string];

/** Rows are the first rater's labels, and columns the second's. */
export function confusionOf(ratings: readonly Rating[], labels: readonly string[]): number[][] {
  const matrix = labels.map(() => labels.map(() => 0));
  for (const [first, second] of ratings) {
    const row = matrix[labels.indexOf(first)] as number[];
    row[labels.indexOf(second)] = (row[labels.indexOf(second)] as number) + 1;
  }
  return matrix;
}

/** NaN where both raters gave one label throughout, since agreement by chance is then certain. */
function kappaOf(matrix: number[][]): number {
  const total = sum(matrix.flat(), Number);
  const indexes = [...matrix.keys()];
  const observed = sum(indexes, (at) => matrix[at]?.[at] as number) / total;
  const expected =
    sum(indexes, (at) => sum(matrix[at] as number[], Number) * sum(matrix, (row) => row[at] as number)) / total ** 2;
  return (observed - expected) / (1 - expected);
}

/** Cohen's kappa, with a jackknife interval over clusters. It has none where no cluster's removal changes it. */
export function kappaInterval(clusters: readonly Rating[][], labels: readonly string[]): Interval {
  const whole = confusionOf(clusters.flat(), labels);
  const value = kappaOf(whole);
  if (!Number.isFinite(value)) return UNKNOWN;
  const without = clusters.map((ratings) => {
    const own = confusionOf(ratings, labels);
    return kappaOf(whole.map((row, first) => row.map((count, second) => count - (own[first]?.[second] as number))));
  });
  const count = clusters.length;
  const mean = sum(without, Number) / count;
  const variance = (sum(without, (kappa) => (kappa - mean) ** 2) * (count - 1)) / count;
  if (!(variance > 1e-20)) return { ...UNKNOWN, value };
  const margin = t95(count - 1) * Math.sqrt(variance);
  return { value, low: Math.max(-1, value - margin), high: Math.min(1, value + margin) };
}
