import { MEGABYTE } from "../../../../io/files.js";
import { openNetcdf } from "../../netcdf/open.js";
import { type NetcdfFile, type Numbers, type Slab, sizeOf, type Variable } from "../../netcdf/types.js";
import type { DataFile } from "./data-file.js";
import type { Step } from "./record.js";

/** Several small steps are read at once, up to this many values. */
const SMALL_BLOCK = 2 ** 18;
/** Steps that are stored in one piece are read at once, up to this many values. */
const LARGE_BLOCK = 2 ** 23;
const KEPT_BYTES = 128 * MEGABYTE;

/** Small blocks that were read lately, oldest first. Other readings of a question go over the same ones again. */
const kept = new Map<string, Numbers>();
const serials = new WeakMap<DataFile, number>();
let keptBytes = 0;
let nextSerial = 0;

function keyOf(file: DataFile, { start, count }: Slab): string {
  if (!serials.has(file)) serials.set(file, nextSerial++);
  return `${serials.get(file)} ${start} ${count}`;
}

function keep(key: string, values: Numbers): void {
  if (values.length > SMALL_BLOCK) return;
  if (!kept.delete(key)) keptBytes += values.byteLength;
  kept.set(key, values);
  for (const [oldest, { byteLength }] of kept) {
    if (keptBytes <= KEPT_BYTES) break;
    kept.delete(oldest);
    keptBytes -= byteLength;
  }
}

interface Block {
  file: DataFile;
  slab: Slab;
  /** The steps that are wanted, counted from the block's start. */
  steps: number[];
}

function blocksOf(steps: Step[], window: Slab): Block[] {
  const size = sizeOf(window.count);
  const blocks: Block[] = [];
  for (const { file, index } of steps) {
    const chunks = Math.max(1, Math.floor(Math.min(SMALL_BLOCK / size, 60) / file.stepsPerChunk));
    const length = Math.max(1, Math.min(chunks * file.stepsPerChunk, Math.floor(LARGE_BLOCK / size)));
    const from = index - (index % length);
    const last = blocks.at(-1);
    if (last?.file === file && last.slab.start[0] === from) last.steps.push(index - from);
    else {
      const count = [Math.min(length, file.months.length - from), ...window.count];
      blocks.push({ file, slab: { start: [from, ...window.start], count }, steps: [index - from] });
    }
  }
  return blocks;
}

/** Holds one file open at a time. Its reads must not overlap. */
class BlockReader {
  #open?: { path: string; file: NetcdfFile };

  async read({ file, slab }: Block): Promise<Numbers> {
    const key = keyOf(file, slab);
    const values = kept.get(key) ?? (await (await this.#variable(file)).read(slab));
    keep(key, values);
    return values;
  }

  close(): void {
    this.#open?.file.close();
    this.#open = undefined;
  }

  async #variable({ path, variable }: DataFile): Promise<Variable> {
    if (this.#open?.path !== path) this.close();
    this.#open ??= { path, file: await openNetcdf(path) };
    return this.#open.file.variable(variable) as Variable;
  }
}

/** The stored numbers in a window of each step. The next block is read while the caller works on this one. */
export async function* readSteps(steps: Step[], window: Slab): AsyncGenerator<{ file: DataFile; stored: Numbers }> {
  const size = sizeOf(window.count);
  const blocks = blocksOf(steps, window);
  const reader = new BlockReader();
  const begin = (block: Block | undefined): Promise<Numbers> | undefined => {
    const reading = block && reader.read(block);
    reading?.catch(() => undefined);
    return reading;
  };
  let ahead = begin(blocks[0]);
  try {
    for (const [at, { file, steps: wanted }] of blocks.entries()) {
      const values = (await ahead) as Numbers;
      ahead = begin(blocks[at + 1]);
      for (const step of wanted) yield { file, stored: values.subarray(step * size, (step + 1) * size) };
    }
  } finally {
    await ahead?.catch(() => undefined);
    reader.close();
  }
}
