import { formatNumber } from "../format.js";
import { type Entry, type Flag, type FlaggedName, type Grid, isFlagged, isMeasure, type Measure } from "./document.js";

export const MARKS: Record<Flag, string> = { truncated: "†", incomplete: "‡" };

export function marked({ name, flags }: FlaggedName): string {
  return name + flags.map((flag) => MARKS[flag]).join("");
}

/** A table as it is printed. The first line of an entry is its value, and the others are in small print. */
export interface PrintedGrid {
  columns: { title: string; numeric: boolean }[];
  rows: string[][][];
}

const withMinus = (text: string): string => text.replaceAll("-", "−");

/** The value, and then its interval, n and bounds. `statedN` is an n that the row already shows. */
function measureLines(measure: Measure, statedN?: Entry): string[] {
  const { value, low, high, n, bounds, unit, unavailable } = measure;
  if (unavailable) return ["unavailable"];
  const end = (number: number): string => formatNumber(number, unit).replace("%", "");
  return [
    formatNumber(value, unit),
    ...(value !== null && low !== null && high !== null ? [`[${end(low)}, ${end(high)}]`] : []),
    ...(n > 0 && n !== statedN ? [`n = ${n}`] : []),
    ...(bounds ? [`bounds ${end(bounds.low)} to ${end(bounds.high)}`] : []),
  ].map(withMinus);
}

function linesOf(entry: Entry, statedN?: Entry): string[] {
  if (isMeasure(entry)) return measureLines(entry, statedN);
  if (isFlagged(entry)) return [marked(entry)];
  if (typeof entry === "number") return [withMinus(Number.isInteger(entry) ? String(entry) : formatNumber(entry))];
  return [entry ?? ""];
}

function sizesOf(row: Entry[]): number[] {
  return row.flatMap((entry) => (isMeasure(entry) && entry.n > 0 ? entry.n : []));
}

/** The commonest n among a row's figures. */
function usualSize(row: Entry[]): number | null {
  const sizes = sizesOf(row);
  const timesOf = (n: number): number => sizes.filter((other) => other === n).length;
  return sizes.toSorted((a, b) => timesOf(b) - timesOf(a))[0] ?? null;
}

/** Where most figures have their row's usual n, it gets a column, and only the others have theirs beneath them. */
function withSizeColumn({ columns, rows }: Grid): Grid {
  const at = columns.findIndex((_, column) => rows.some((row) => isMeasure(row[column])));
  const isUsual = rows.flatMap((row) => sizesOf(row).map((n) => n === usualSize(row)));
  if (columns.includes("n") || isUsual.filter(Boolean).length * 2 < isUsual.length || isUsual.length === 0) {
    return { columns, rows };
  }
  return { columns: columns.toSpliced(at, 0, "n"), rows: rows.map((row) => row.toSpliced(at, 0, usualSize(row))) };
}

export function printed(grid: Grid): PrintedGrid {
  const { columns, rows } = withSizeColumn(grid);
  return {
    columns: columns.map((title, at) => ({
      title,
      numeric: rows.some((row) => isMeasure(row[at]) || typeof row[at] === "number"),
    })),
    rows: rows.map((row) => columns.map((_, at) => linesOf(row[at] ?? null, row[columns.indexOf("n")]))),
  };
}
