import type { Estimate, Unit } from "../../engine/contract/index.js";
import { TOO_MANY_TRUNCATED } from "../../engine/results/cell-summary.js";
import { variationsOf } from "../../engine/results/variations.js";
import type { Entry, Flag, Measure } from "../document.js";
import type { ReportedCell, Subject } from "../subjects.js";
import { capitalised, distinct, spelt } from "./words.js";

const FLAGS: Record<Flag, (cell: ReportedCell) => boolean> = {
  truncated: ({ truncated, counts }) => truncated > TOO_MANY_TRUNCATED * counts.scored,
  incomplete: ({ counts }) => counts.scored < counts.total,
};

export function flagsOf(cells: ReportedCell[]): Flag[] {
  return (Object.keys(FLAGS) as Flag[]).filter((flag) => cells.some(FLAGS[flag]));
}

export function flaggedCells({ cells }: Subject, flag: Flag): ReportedCell[] {
  return cells.filter(FLAGS[flag]);
}

export function modelsOf({ cells }: Subject): string[] {
  return distinct(cells.map(({ model }) => model));
}

export function unitOf({ metrics }: Subject, metric: string): Unit {
  return metrics[metric]?.kind === "rate" ? "percent" : "number";
}

export function measureOf(subject: Subject, metric: string, estimate?: Estimate): Measure | null {
  return estimate ? { ...estimate, unit: unitOf(subject, metric) } : null;
}

/** A metric's name, with its direction where that is not the usual one. */
export function headingOf({ metrics }: Subject, metric: string): string {
  return metrics[metric]?.better === "lower" ? `${metric} ↓` : metric;
}

/** How one benchmark's cells are told apart. */
export interface Naming {
  columns: string[];
  entriesOf(cell: ReportedCell): Entry[];
  /** Such as `["tier e4d1", "solver ns"]`. */
  traitsOf(cell: ReportedCell): string[];
  textOf(cell: ReportedCell): string;
}

export function namingOf({ cells }: Subject): Naming {
  const { varying, valuesOf } = variationsOf(cells);
  const traitsOf = (cell: ReportedCell): string[] =>
    valuesOf(cell).map((value, at) => `${spelt(varying[at] as string)} ${value || "none"}`);
  return {
    columns: ["Model", ...varying.map((name) => capitalised(spelt(name)))],
    entriesOf: (cell) => [{ name: cell.model, flags: flagsOf([cell]) }, ...valuesOf(cell)],
    traitsOf,
    textOf: (cell) => (varying.length > 0 ? `${cell.model} (${traitsOf(cell).join(", ")})` : cell.model),
  };
}
