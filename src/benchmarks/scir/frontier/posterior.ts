/** One difficulty at which a task can be set. */
export interface Level {
  value: number;
  /** The probability that a guess is right. */
  chance: number;
}

export interface Threshold {
  /** `above`: the model never falls to one half on the ladder. `below`: it never rises to it. */
  status: "within" | "above" | "below" | "unknown";
  /** Each is null where it lies outside the ladder. */
  value: number | null;
  low: number | null;
  high: number | null;
}

/** Normalised accuracy starts at `1 - lapse`, falls along a logistic curve, and is one half at `threshold`. */
interface Curve {
  threshold: number;
  width: number;
  lapse: number;
}

const THRESHOLDS = 96;
/** Thresholds are considered this share of the ladder beyond each end. */
const MARGIN = 0.25;
/** As shares of the ladder. */
const WIDTHS = [0.015, 0.03, 0.05, 0.08, 0.13, 0.2, 0.32];
const LAPSE_PRIOR = new Map([
  [0.005, 0.45],
  [0.04, 0.3],
  [0.1, 0.15],
  [0.2, 0.07],
  [0.35, 0.03],
]);
const CURVES_A_THRESHOLD = WIDTHS.length * LAPSE_PRIOR.size;

function probability({ threshold, width, lapse }: Curve, { value, chance }: Level): number {
  const normalised = (1 - lapse) / (1 + (1 - 2 * lapse) * Math.exp((value - threshold) / width));
  return chance + (1 - chance) * normalised;
}

const at = (values: ArrayLike<number>, index: number): number => values[index] as number;

/** What the answers so far say about where a model falls, held on a grid of curves. */
export class Posterior {
  readonly #range: [number, number];
  readonly #step: number;
  readonly #thresholds: Float64Array;
  /** For each level, each curve's probability of a right answer. */
  readonly #predictions: Float64Array[];
  #weights: Float64Array;

  /** `levels` rise in difficulty. */
  constructor(levels: Level[]) {
    const [min, max] = [(levels[0] as Level).value, (levels.at(-1) as Level).value];
    const span = max - min;
    this.#range = [min, max];
    this.#step = (span * (1 + 2 * MARGIN)) / THRESHOLDS;
    const curves = Array.from(
      { length: THRESHOLDS },
      (_, index) => min - MARGIN * span + (index + 0.5) * this.#step,
    ).flatMap((threshold) =>
      WIDTHS.flatMap((share) => [...LAPSE_PRIOR.keys()].map((lapse) => ({ threshold, width: share * span, lapse }))),
    );
    this.#thresholds = Float64Array.from(curves, ({ threshold }) => threshold);
    this.#predictions = levels.map((level) => Float64Array.from(curves, (curve) => probability(curve, level)));
    this.#weights = Float64Array.from(
      curves,
      ({ lapse }) => (LAPSE_PRIOR.get(lapse) as number) / (THRESHOLDS * WIDTHS.length),
    );
  }

  observe(level: number, correct: boolean): void {
    this.#weights = this.#updated(this.#weights, level, Number(correct));
  }

  /** Levels for the next tasks. Each is chosen as if those before it had gone as expected, which spreads a round. */
  plan(count: number): number[] {
    let weights = this.#weights;
    return Array.from({ length: count }, () => {
      const prospects = this.#predictions.map((_, level) => this.#prospect(weights, level));
      const best = prospects.reduce((most, each) => (each.gain > most.gain ? each : most));
      weights = this.#updated(weights, best.level, best.expected);
      return best.level;
    });
  }

  /** The median, with the central 95% credible interval. */
  estimate(): Threshold {
    const [min, max] = this.#range;
    const inside = (value: number): number | null => (value >= min && value <= max ? value : null);
    const [low, median, high] = [0.025, 0.5, 0.975].map((share) => this.#quantile(share)) as [number, number, number];
    const status = median > max ? "above" : median < min ? "below" : "within";
    return { status, value: inside(median), low: inside(low), high: inside(high) };
  }

  /** More answers would hardly bring the threshold back onto the ladder. */
  get isSurelyOutside(): boolean {
    return this.#quantile(0.005) > this.#range[1] || this.#quantile(0.995) < this.#range[0];
  }

  #updated(weights: Float64Array, level: number, outcome: number): Float64Array {
    const predictions = this.#predictions[level] as Float64Array;
    const next = new Float64Array(weights.length);
    let total = 0;
    for (let index = 0; index < next.length; index++) {
      const right = at(predictions, index);
      const likelihood =
        outcome === 1 ? right : outcome === 0 ? 1 - right : (1 - right) * (right / (1 - right)) ** outcome;
      next[index] = at(weights, index) * likelihood;
      total += at(next, index);
    }
    for (let index = 0; index < next.length; index++) next[index] = at(next, index) / total;
    return next;
  }

  /** By how much one answer at a level is expected to shrink the threshold's variance. */
  #prospect(weights: Float64Array, level: number): { level: number; expected: number; gain: number } {
    const predictions = this.#predictions[level] as Float64Array;
    const thresholds = this.#thresholds;
    let expected = 0;
    let mean = 0;
    let product = 0;
    for (let index = 0; index < weights.length; index++) {
      const right = at(weights, index) * at(predictions, index);
      expected += right;
      mean += at(weights, index) * at(thresholds, index);
      product += right * at(thresholds, index);
    }
    return { level, expected, gain: (product - expected * mean) ** 2 / (expected * (1 - expected)) };
  }

  #quantile(share: number): number {
    let below = 0;
    for (let start = 0; start < this.#weights.length; start += CURVES_A_THRESHOLD) {
      const mass = this.#weights.subarray(start, start + CURVES_A_THRESHOLD).reduce((sum, weight) => sum + weight, 0);
      if (below + mass >= share) return at(this.#thresholds, start) + this.#step * ((share - below) / mass - 0.5);
      below += mass;
    }
    return Number.POSITIVE_INFINITY;
  }
}
