import { RADIANS } from "../generation/archive/grid.js";
import type { Month } from "../generation/archive/months.js";
import { CALM, DRIVERS, type History, historiesOf, redNoise } from "./climate.js";
import { centresOf, type Model } from "./models.js";
import { type State, stateOf } from "./state.js";
import { VARIABLES, type VariableSpec } from "./variables.js";

export const FILL = -32768;
/** Coarser packing deflates better. This many steps still resolve a year's trend in most places. */
const STEPS = 12_007;

export interface Packed {
  scale: number;
  offset: number;
  /** The stored numbers of these months, one after another. */
  at(months: Month[]): Int16Array;
}

/** A pattern, for each month of the year, that is added in proportion to a history. */
interface Mode {
  patterns: Float64Array[];
  history: History;
}

/** The ocean responds linearly to each driver, so the costly formulas run for a few states and not for every month. */
export class Evolution {
  readonly #calm: State[];
  readonly #driven: { states: State[]; history: History }[];

  constructor(readonly model: Model) {
    const year = (forcing: typeof CALM): State[] =>
      Array.from({ length: 12 }, (_, month) => stateOf(model, month, forcing));
    const histories = historiesOf(model.name);
    this.#calm = year(CALM);
    this.#driven = DRIVERS.map((driver) => ({ states: year({ ...CALM, [driver]: 1 }), history: histories[driver] }));
  }

  packed(variable: string): Packed {
    const { lag, signed } = VARIABLES[variable] as VariableSpec;
    const calm = this.#calm.map((state) => state[variable] as Float64Array);
    const responses = this.#driven.map(({ states, history }) => ({
      patterns: calm.map((base, month) => base.map((value, at) => Number(states[month]?.[variable]?.[at]) - value)),
      history: (month: Month) => history(month - lag),
    }));
    const modes = [...responses, this.#wander(variable, calm, 1), this.#wander(variable, calm, 2)];
    const present = Float64Array.from(calm.flatMap((base) => [...base].filter(Number.isFinite))).sort();
    const [low, high] = [present[0] as number, present.at(-1) as number];
    const [scale, offset] = [(high - low) / STEPS, (high + low) / 2];
    // A concentration stays above 0, so that it can always be divided by.
    const least = Math.max(FILL + 1, signed ? FILL : Math.ceil(-offset / scale + 0.5));
    return { scale, offset, at: (months) => pack(months, calm, modes, { scale, offset, least }) };
  }

  /** A variable's own noise: one wave round the globe, which fades with depth. */
  #wander(variable: string, calm: Float64Array[], wave: number): Mode {
    const { grid, name } = this.model;
    const { noise } = VARIABLES[variable] as VariableSpec;
    const [centres, width] = [centresOf(this.model), grid.latitude.length];
    const shape = (at: number): number => {
      const angle = wave * Number(grid.longitude[at % width]) + (5 - 3 * wave) * 2 * Number(grid.latitude[at % width]);
      return Math.cos(angle * RADIANS + wave) * Math.exp(-Number(centres[Math.floor(at / width)]) / 900);
    };
    return {
      patterns: calm.map((base) => base.map((value, at) => noise * value * shape(at))),
      history: redNoise([name, variable, wave], wave === 1 ? 0.9 : 0.5),
    };
  }
}

function pack(
  months: Month[],
  calm: Float64Array[],
  modes: Mode[],
  packing: Record<"scale" | "offset" | "least", number>,
): Int16Array {
  const { scale, offset, least } = packing;
  const size = (calm[0] as Float64Array).length;
  const stored = new Int16Array(months.length * size);
  const values = new Float64Array(size);
  months.forEach((month, step) => {
    values.set(calm[month % 12] as Float64Array);
    for (const { patterns, history } of modes) {
      const [pattern, strength] = [patterns[month % 12] as Float64Array, history(month)];
      for (let at = 0; at < size; at++) values[at] = (values[at] as number) + strength * (pattern[at] as number);
    }
    for (let at = 0; at < size; at++) {
      const number = Math.floor(((values[at] as number) - offset) / scale + 0.5);
      stored[step * size + at] = Number.isNaN(number) ? FILL : Math.max(least, Math.min(number, 32767));
    }
  });
  return stored;
}
