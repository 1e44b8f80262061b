import type { Datum, Estimate, Unit } from "../../engine/contract/index.js";
import { formatNumber } from "../../format.js";
import { groupBy } from "../../group-by.js";
import { wrap } from "./fonts.js";
import type { Spec } from "./types.js";

export const ABSENT = "n/a";

export function numberLabel(value: number | null, unit: Unit): string {
  return formatNumber(value, unit).replaceAll("-", "−");
}

export function field(name: string, more: Spec = {}): Spec {
  return { field: name, type: "quantitative", ...more };
}

export function layer(values: object[], mark: Spec, encoding: Spec): Spec {
  return { data: { values }, mark, encoding };
}

export function endsOf({ value, low, high }: Estimate): number[] {
  return [value, low, high].filter((end) => end !== null);
}

/** Always holds zero. Percentages reach 100, so that figures can be set side by side. */
export function extentOf(numbers: number[], unit: Unit): [number, number] {
  const [low, high] = [Math.min(0, ...numbers), Math.max(unit === "percent" ? 1 : 0, ...numbers)];
  return low === high ? [0, 1] : [low, high];
}

export interface ValueAxis {
  scale: Spec;
  axis: Spec;
}

export function valueAxis(domain: [number, number], unit: Unit, title?: string): ValueAxis {
  const format = unit === "percent" ? ".0%" : ",~g";
  return {
    scale: { domain, nice: unit !== "percent", zero: false },
    axis: { title: title ?? null, format, tickCount: 4, labelFlush: false, labelOverlap: true, labelSeparation: 4 },
  };
}

export interface Panel {
  data: Datum[];
  width: number;
  startsRow: boolean;
}

const MOST_COLUMNS = 4;
/** By the number of columns. */
const PANEL_WIDTHS = [360, 240, 190, 160];

function columnsFor(panels: number): number {
  if (panels <= 3) return Math.max(1, panels);
  return panels === 4 ? 2 : panels % MOST_COLUMNS === 0 ? MOST_COLUMNS : 3;
}

/** Draws the data of each panel, in a grid with one legend. */
export function inPanels(data: Datum[], draw: (panel: Panel) => Spec): Spec {
  const panels = [...groupBy(data, ({ panel }) => panel ?? "")];
  const columns = columnsFor(panels.length);
  const width = PANEL_WIDTHS[columns - 1] as number;
  const concat = panels.map(([name, members], index) => ({
    width,
    ...(name && { title: { text: wrap(name, width, true), frame: "group" } }),
    ...draw({ data: members, width, startsRow: index % columns === 0 }),
  }));
  return {
    concat,
    columns,
    spacing: 18,
    resolve: { scale: { color: "shared", shape: "shared", strokeDash: "shared" } },
  };
}
