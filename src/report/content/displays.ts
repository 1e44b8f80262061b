import type { Estimate, Exhibit } from "../../engine/contract/index.js";
import {
  type Display,
  type Drawing,
  type Entry,
  type FlaggedName,
  type Grid,
  isMeasure,
  type Table,
} from "../document.js";
import { marked } from "../entries.js";
import type { Figure } from "../figures/index.js";
import type { Subject } from "../subjects.js";
import { notesOf } from "./caveats.js";
import { flagsOf, modelsOf } from "./cells.js";
import { distinct, rangeOf } from "./words.js";

const BOUNDS = "Bounds take every sample without a score as 0, and then as 1.";

/** A table with the notes that its own entries call for, and then those given. */
export function tableOf(table: Omit<Table, "kind" | "notes">, notes: string[] = []): Table {
  const measures = table.rows.flat().filter(isMeasure);
  const reading = [
    ...(measures.some(({ low }) => low !== null) ? ["Brackets hold 95% intervals."] : []),
    ...(measures.some(({ bounds }) => bounds) ? [BOUNDS] : []),
    ...(table.columns.some((column) => column.endsWith("↓")) ? ["↓ Lower is better."] : []),
  ];
  const remedies = distinct(
    measures.flatMap(({ unavailable }) => (unavailable ? [`Unavailable: ${unavailable}`] : [])),
  );
  return { kind: "table", ...table, notes: [...reading, ...notes, ...remedies] };
}

/** An exhibit may add to a model's name, as in `model (judge B)`. It gets the flags of all of the model's cells. */
function flagging(subject: Subject): (name: string) => FlaggedName {
  const longestFirst = modelsOf(subject).sort((a, b) => b.length - a.length);
  return (name) => {
    const model = longestFirst.find((one) => name === one || name.startsWith(`${one} `));
    return { name, flags: flagsOf(subject.cells.filter((cell) => cell.model === model)) };
  };
}

function numbersOf(figure: Figure, flag: (name: string) => FlaggedName): Grid {
  const measure = (estimate?: Estimate): Entry => (estimate ? { ...estimate, unit: figure.unit } : null);
  if (figure.kind === "scatter") {
    return {
      columns: ["Series", figure.xLabel, figure.yLabel, figure.sizeLabel ?? "Size"],
      rows: figure.points.map(({ series, x, y, size }) => [flag(series), measure(x), measure(y), measure(size)]),
    };
  }
  const first = figure.data.some(({ panel }) => panel) ? 0 : 1;
  const rows = figure.data.map(({ panel = "", series, category, estimate }) => [
    panel,
    flag(series),
    typeof category === "string" ? flag(category) : category,
    measure(estimate),
  ]);
  return {
    columns: ["Panel", "Series", figure.xLabel ?? "Category", figure.yLabel ?? "Value"].slice(first),
    rows: rows.map((row) => row.slice(first)),
  };
}

function withMarks(figure: Figure, mark: (name: string) => string): Figure {
  if (figure.kind === "scatter") {
    return { ...figure, points: figure.points.map((point) => ({ ...point, series: mark(point.series) })) };
  }
  const data = figure.data.map(({ series, category, ...datum }) => {
    return { ...datum, series: mark(series), category: typeof category === "string" ? mark(category) : category };
  });
  return { ...figure, data };
}

export function drawingOf(figure: Figure, numbers: Grid, notes: string[]): Drawing {
  const { id, title, caption, kind } = figure;
  const measures = numbers.rows.flat().filter(isMeasure);
  const sizes = measures.filter(({ low }) => low !== null).map(({ n }) => n);
  const bars =
    kind === "stacked-bars" ? "Each part's 95% interval is drawn at its end" : "Error bars are 95% intervals";
  const reading = sizes.length > 0 ? [`${bars}; n = ${rangeOf(sizes)}.`] : [];
  return { kind: "figure", id, title, caption, figure, numbers, notes: [...reading, ...notes] };
}

/** An exhibit with the caveats of the cells behind it. */
export function displayOf(exhibit: Exhibit, subject: Subject): Display {
  const [flag, notes] = [flagging(subject), notesOf(subject)];
  if (exhibit.kind !== "table") {
    const figure = withMarks(exhibit, (name) => marked(flag(name)));
    return drawingOf(figure, numbersOf(exhibit, flag), notes);
  }
  const { id, title, caption, unit, columns } = exhibit;
  const rows = exhibit.rows.map((row) =>
    row.map((entry): Entry => {
      if (typeof entry === "string") return flag(entry);
      return typeof entry === "object" && entry !== null ? { ...entry, unit } : entry;
    }),
  );
  return tableOf({ id, title, caption, columns: columns.map((column) => marked(flag(column))), rows }, notes);
}
