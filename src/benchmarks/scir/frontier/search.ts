import { type Level, Posterior, type Threshold } from "./posterior.js";

/** Fixed, and not the concurrency, so that a repeated search asks for the same tasks and pays for none twice. */
const ROUND = 6;
const MIN_TASKS = 36;

export interface Tally {
  /** Tasks set, which is also the index of the next one. */
  asked: number;
  scored: number;
  correct: number;
}

export interface Trial {
  level: number;
  /** Which of the level's tasks. */
  index: number;
}

/** An adaptive search of one ladder, a round at a time. */
export class Search {
  readonly tallies: Tally[];
  readonly #posterior: Posterior;

  constructor(
    levels: Level[],
    readonly limit: number,
  ) {
    this.#posterior = new Posterior(levels);
    this.tallies = levels.map(() => ({ asked: 0, scored: 0, correct: 0 }));
  }

  total(field: keyof Tally): number {
    return this.tallies.reduce((sum, tally) => sum + tally[field], 0);
  }

  /** Empty once the search is over. */
  nextRound(): Trial[] {
    const isSettled = this.total("scored") >= MIN_TASKS && this.#posterior.isSurelyOutside;
    const count = isSettled ? 0 : Math.min(ROUND, this.limit - this.total("asked"));
    return this.#posterior.plan(count).map((level) => ({ level, index: (this.tallies[level] as Tally).asked++ }));
  }

  record({ level }: Trial, correct: boolean): void {
    const tally = this.tallies[level] as Tally;
    tally.scored++;
    tally.correct += Number(correct);
    this.#posterior.observe(level, correct);
  }

  estimate(): Threshold {
    if (this.total("scored") === 0) return { status: "unknown", value: null, low: null, high: null };
    return this.#posterior.estimate();
  }
}
