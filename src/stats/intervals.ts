import type { Estimate } from "../engine/contract/exhibits.js";
import { t95, Z_95 } from "./distributions.js";

/** The totals of one cluster. Clusters are taken to be independent of each other. */
export interface Share {
  numerator: number;
  denominator: number;
}

export type Interval = Omit<Estimate, "n">;

export const UNKNOWN: Interval = { value: null, low: null, high: null };

export function sum<T>(values: readonly T[], of: (value: T) => number): number {
  return values.reduce((total, value) => total + of(value), 0);
}

function wilsonAt(rate: number, size: number, z = Z_95): Interval {
  const pull = (z * z) / size;
  const centre = (rate + pull / 2) / (1 + pull);
  const margin = (z * Math.sqrt((rate * (1 - rate)) / size + pull / (4 * size))) / (1 + pull);
  return { value: rate, low: rate === 0 ? 0 : centre - margin, high: rate === 1 ? 1 : centre + margin };
}

export function wilson(successes: number, n: number): Estimate {
  return { ...(n === 0 ? UNKNOWN : wilsonAt(successes / n, n)), n };
}

/** A ratio of sums, and each cluster's pull on it. The pulls' squares sum to its variance. */
export function linearize(clusters: readonly Share[]): { ratio: number; total: number; pulls: number[] } {
  const total = sum(clusters, (cluster) => cluster.denominator);
  const ratio = sum(clusters, (cluster) => cluster.numerator) / total;
  return {
    ratio,
    total,
    pulls: clusters.map(({ numerator, denominator }) => (numerator - ratio * denominator) / total),
  };
}

/**
 * Wilson's interval at the effective sample size, which is the plain one when each cluster is one yes or no.
 * Few events say little about how far they come in clumps, so the estimate of the variance is drawn towards
 * that of all-or-nothing clusters, by the weight of one cluster.
 */
export function rateInterval(clusters: readonly Share[]): Interval {
  const { ratio: rate, total, pulls } = linearize(clusters);
  if (!(total > 0)) return UNKNOWN;
  const leastSize = total ** 2 / sum(clusters, ({ denominator }) => denominator ** 2);
  if (rate <= 0 || rate >= 1) return wilsonAt(rate, leastSize);
  const observed = sum(pulls, (pull) => pull ** 2) / (rate * (1 - rate));
  const informative = Math.min(
    clusters.filter(({ numerator }) => numerator > 0).length,
    clusters.filter(({ numerator, denominator }) => numerator < denominator).length,
  );
  const inverseSize = (informative * observed + 1 / leastSize) / (informative + 1);
  return wilsonAt(rate, 1 / inverseSize);
}

/** Student's interval with Hall's correction for skew. One cluster gives no interval. */
export function meanInterval(clusters: readonly Share[]): Interval {
  const { ratio: value, total, pulls } = linearize(clusters);
  if (!(total > 0)) return UNKNOWN;
  const count = clusters.length;
  if (count < 2) return { ...UNKNOWN, value };
  const squares = sum(pulls, (pull) => pull ** 2);
  if (squares === 0) return { value, low: value, high: value };
  const error = Math.sqrt((squares * count) / (count - 1));
  const skew = sum(pulls, (pull) => pull ** 3) / squares ** 1.5;
  const t = t95(count - 1);
  // Only ever widened: the skew is itself a noisy estimate, so it may not pull an end in.
  const shift = (skew * (2 * t * t + 1)) / 6;
  return { value, low: value - error * (t - Math.min(0, shift)), high: value + error * (t + Math.max(0, shift)) };
}

/** Woodruff's interval: that of the share of values below the median, read back through their order. */
export function medianInterval(clusters: readonly number[][]): Interval {
  const sorted = clusters.flat().sort((a, b) => a - b);
  const count = sorted.length;
  if (count === 0) return UNKNOWN;
  const value = ((sorted[Math.floor((count - 1) / 2)] as number) + (sorted[Math.floor(count / 2)] as number)) / 2;
  if (clusters.length < 2) return { ...UNKNOWN, value };
  const signs = clusters.map((values) => sum(values, (one) => Math.sign(one - value) / 2));
  const spread = Math.sqrt(
    Math.max(
      count / 4,
      sum(signs, (sign) => sign ** 2),
    ),
  );
  const rank = Math.round(count / 2 - Z_95 * spread + 0.25);
  return rank < 1
    ? { ...UNKNOWN, value }
    : { value, low: sorted[rank - 1] as number, high: sorted[count - rank] as number };
}

/** The second ratio minus the first, where both were measured on the same clusters. */
export function differenceInterval(pairs: readonly [Share, Share][]): Interval {
  const first = linearize(pairs.map(([share]) => share));
  const second = linearize(pairs.map(([, share]) => share));
  if (!(first.total > 0 && second.total > 0)) return UNKNOWN;
  const value = second.ratio - first.ratio;
  const count = pairs.length;
  if (count < 2) return { ...UNKNOWN, value };
  const pulls = second.pulls.map((pull, index) => pull - (first.pulls[index] as number));
  const margin = t95(count - 1) * Math.sqrt((sum(pulls, (pull) => pull ** 2) * count) / (count - 1));
  return { value, low: value - margin, high: value + margin };
}
