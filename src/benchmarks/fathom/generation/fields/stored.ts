import { unpack } from "../../netcdf/decode.js";
import { type Slab, sizeOf } from "../../netcdf/types.js";
import { readSteps } from "../archive/blocks.js";
import type { DataFile } from "../archive/data-file.js";
import type { Step } from "../archive/record.js";

/** A step this small is read whole, so that one copy in memory serves every region and depth. */
const SMALL_STEP = 2 ** 14;

/** The rows and levels around some cells. Regions cross the seam, so rows are read whole. */
function windowAround({ grid, depth }: DataFile, cells: Int32Array, levels: number[]): Slab {
  const whole = [depth?.levels.length ?? 1, grid.rows, grid.columns];
  if (sizeOf(whole) <= SMALL_STEP) return { start: [0, 0, 0], count: whole };
  const [top, bottom] = [Math.min(...levels), Math.max(...levels)];
  const [south = 0, north = 0] = [cells[0], cells.at(-1)].map((cell = 0) => Math.floor(cell / grid.columns));
  return { start: [top, south, 0], count: [bottom - top + 1, north - south + 1, grid.columns] };
}

/** The values of some cells, given in rising order, on some levels, counted from the surface. */
export async function* scanStored(steps: Step[], cells: Int32Array, layers: number[]): AsyncGenerator<Float64Array> {
  const first = steps[0]?.file;
  if (!first) return;
  const levels = layers.map((layer) => first.depth?.levels[layer]?.index ?? 0);
  const { start, count } = windowAround(first, cells, levels);
  const [top = 0, south = 0] = start;
  const places = new Int32Array(levels.length * cells.length);
  levels.forEach((level, layer) => {
    const origin = (level - top) * sizeOf(count.slice(1)) - south * first.grid.columns;
    places.set(
      cells.map((cell) => origin + cell),
      layer * cells.length,
    );
  });
  const values = new Float64Array(places.length);
  const window = first.depth ? { start, count } : { start: start.slice(1), count: count.slice(1) };
  for await (const { file, stored } of readSteps(steps, window)) {
    unpack(stored, places, file.packing, values);
    yield values;
  }
}
