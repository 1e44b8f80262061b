import { rolesOf } from "../../engine/results/cell-summary.js";
import type { LoadedCell } from "../../engine/results/load.js";
import { UsageError } from "../../errors.js";
import { formatValue } from "../../format.js";

export type CellPair = [LoadedCell, LoadedCell];

export function traitsOf({ record }: LoadedCell): Record<string, string> {
  const prompts = Object.values(record.replacedPrompts).map(({ file }) => file);
  const traits = { model: record.label, ...record.options, ...rolesOf(record), prompts };
  return Object.fromEntries(Object.entries(traits).map(([name, value]) => [name, formatValue(value)]));
}

export function sharedItems([first, second]: CellPair): number {
  const items = new Set(first.samples.map(({ itemId }) => itemId));
  return new Set(second.samples.map(({ itemId }) => itemId).filter((item) => items.has(item))).size;
}

function matchWithin(first: LoadedCell[], second: LoadedCell[]): CellPair[] {
  const traits = new Map([...first, ...second].map((cell) => [cell, traitsOf(cell)]));
  const trait = (cell: LoadedCell, name: string): string | undefined => traits.get(cell)?.[name];
  const names = [...new Set([...traits.values()].flatMap(Object.keys))];
  const common = names.filter((name) => first.some((a) => second.some((b) => trait(a, name) === trait(b, name))));
  return first.flatMap((a) =>
    second.filter((b) => common.every((name) => trait(a, name) === trait(b, name))).map((b): CellPair => [a, b]),
  );
}

/** Like is matched with like in all that the two sides have in common. What they do not share is what is compared. */
export function matchCells(first: LoadedCell[], second: LoadedCell[]): CellPair[] {
  return [...new Set(first.map((cell) => cell.record.benchmark))].flatMap((benchmark) => {
    const own = (cells: LoadedCell[]): LoadedCell[] => cells.filter((cell) => cell.record.benchmark === benchmark);
    return matchWithin(own(first), own(second));
  });
}

export function modelsOf(cells: LoadedCell[]): string[] {
  return [...new Set(cells.map((cell) => cell.record.label))];
}

export function ofModel(cells: LoadedCell[], model?: string): LoadedCell[] {
  if (model === undefined) return cells;
  const own = cells.filter((cell) => cell.record.label === model);
  if (own.length > 0) return own;
  throw new UsageError(`Run ${cells[0]?.run} has no model "${model}". It has: ${modelsOf(cells).join(", ")}.`);
}

/** Within one run: the first model against each of the others. */
export function matchModels(cells: LoadedCell[], named: string[] = modelsOf(cells)): CellPair[] {
  const [first, ...others] = named;
  if (others.length === 0) throw new UsageError("Name two runs, or one run that holds two models.");
  return others.flatMap((other) => matchCells(ofModel(cells, first), ofModel(cells, other)));
}

/** The models of one run, or one run against another. */
export function matchRuns(cells: LoadedCell[], [first, second]: string[], models?: string[]): CellPair[] {
  if (second === undefined) return matchModels(cells, models);
  if (models && models.length > 2) throw new UsageError("--model: with two runs, name one model of each.");
  const cellsOf = (run?: string): LoadedCell[] => cells.filter((cell) => cell.run === run);
  return matchCells(ofModel(cellsOf(first), models?.[0]), ofModel(cellsOf(second), models?.at(-1)));
}
