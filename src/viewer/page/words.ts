import type { CellName, RunState } from "../api.js";

export const count = (number: number | null): string => number?.toLocaleString("en") ?? "unknown";

export const counted = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)];

export const runName = ({ run, names }: RunState): string => names.join(", ") || run;

export const modelsOf = ({ cells }: RunState): string[] => distinct(cells.map(({ model }) => model));

export const benchmarksOf = ({ cells }: RunState): string[] => distinct(cells.map(({ benchmark }) => benchmark));

export function cellName(run: RunState, at: number): string {
  const { benchmark, model, variant } = run.cells[at] as CellName;
  return [benchmarksOf(run).length > 1 && benchmark, model, variant].filter(Boolean).join(" · ");
}

export const moment = (iso: string): string =>
  new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
