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
export function measureLines(measure: Measure, statedN?: Entry): string[] {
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
  return [...new Set(row.filter(isMeasure).map(({ n }) => n))].filter((n) => n > 0);
}

/** Where each row has one n, it gets a column, and is not repeated under every figure. */
function withSizeColumn({ columns, rows }: Grid): Grid {
  const at = columns.findIndex((_, column) => rows.some((row) => isMeasure(row[column])));
  if (at < 0 || columns.includes("n") || rows.some((row) => sizesOf(row).length > 1)) return { columns, rows };
  return {
    columns: columns.toSpliced(at, 0, "n"),
    rows: rows.map((row) => row.toSpliced(at, 0, sizesOf(row)[0] ?? null)),
  };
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
