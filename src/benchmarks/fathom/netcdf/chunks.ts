import { promisify } from "node:util";
import { inflate } from "node:zlib";
import type { Dataset } from "h5wasm/node";
import { bytesAt } from "./bytes.js";
import { chunkIndex, type StoredChunk } from "./chunk-index.js";
import { type Numbers, type Slab, sizeOf, stridesOf } from "./types.js";
import { type Copy, unshuffler } from "./unshuffle.js";

const ARRAYS: Record<string, (new (length: number) => Numbers) | undefined> = {
  "<h": Int16Array,
  "<i": Int32Array,
  "<f": Float32Array,
  "<d": Float64Array,
};
/** HDF5's numbers for the filters, in the order in which they were applied. */
const DEFLATED = "1";
const SHUFFLED_AND_DEFLATED = "2,1";
/** Below this, handing a chunk to another thread costs more than it saves. */
const SMALLEST_CHUNK_BYTES = 8192;
const CHUNKS_AT_ONCE = 4;

const inflateElsewhere = promisify(inflate);

function copier(chunk: Buffer, slab: Numbers): Copy {
  const [width, bytes] = [slab.BYTES_PER_ELEMENT, new Uint8Array(slab.buffer)];
  return (from, to, length) => chunk.copy(bytes, to * width, from * width, (from + length) * width);
}

/** Copies what a chunk and a slab have in common, in runs that are as long as both allow. */
function copyOverlap(chunk: Slab, slab: Slab, copy: Copy): void {
  const [chunkStrides, slabStrides] = [stridesOf(chunk.count), stridesOf(slab.count)];
  const isAligned = (axis: number): boolean =>
    chunk.start[axis] === slab.start[axis] && chunk.count[axis] === slab.count[axis];
  const runAxis = Math.max(
    0,
    chunk.start.findLastIndex((_, axis) => !isAligned(axis)),
  );
  const visit = (axis: number, from: number, to: number): void => {
    const [chunkStart, slabStart] = [chunk.start[axis] as number, slab.start[axis] as number];
    const first = Math.max(chunkStart, slabStart);
    const end = Math.min(chunkStart + (chunk.count[axis] as number), slabStart + (slab.count[axis] as number));
    const [chunkStride, slabStride] = [chunkStrides[axis] as number, slabStrides[axis] as number];
    const [source, target] = [from + (first - chunkStart) * chunkStride, to + (first - slabStart) * slabStride];
    if (axis === runAxis) copy(source, target, (end - first) * chunkStride);
    else
      for (let step = 0; step < end - first; step++)
        visit(axis + 1, source + step * chunkStride, target + step * slabStride);
  };
  visit(0, 0, 0);
}

function cornersTouching({ start, count }: Slab, shape: number[]): number[][] {
  return shape.reduce<number[][]>(
    (corners, length, axis) => {
      const first = Math.floor((start[axis] as number) / length);
      const end = Math.ceil(((start[axis] as number) + (count[axis] as number)) / length);
      return corners.flatMap((corner) =>
        Array.from({ length: end - first }, (_, at) => [...corner, (first + at) * length]),
      );
    },
    [[]],
  );
}

async function inflated(descriptor: number, { address, bytes }: StoredChunk, size: number): Promise<Buffer> {
  const options = { chunkSize: size + 1, maxOutputLength: size };
  const chunk = await inflateElsewhere(bytesAt(descriptor, address, Math.min(bytes, 2 * size)), options).catch(
    () => undefined,
  );
  if (chunk?.length !== size) throw new Error(`damaged (the data at byte ${address} cannot be inflated)`);
  return chunk;
}

export type DirectReader = (slab: Slab) => Promise<Numbers | undefined>;

/**
 * Inflating is most of the cost of reading, and Node's zlib does it faster than h5wasm's, on other threads.
 * This reads the usual deflated layout that way. It gives undefined for whatever h5wasm must read instead.
 */
export function directReader(dataset: Dataset, descriptor: number): DirectReader | undefined {
  const [Values, shape] = [ARRAYS[String(dataset.dtype)], dataset.metadata.chunks];
  const filters = dataset.filters.map(({ id }) => id).join();
  if (!Values || !shape || (filters !== DEFLATED && filters !== SHUFFLED_AND_DEFLATED)) return undefined;
  const size = sizeOf(shape) * dataset.metadata.size;
  // A reference to an object is the address of its header.
  const header = Number(Buffer.from(dataset.create_reference().ref_data).readBigUInt64LE());
  const index = size >= SMALLEST_CHUNK_BYTES ? chunkIndex(descriptor, header) : undefined;
  if (!index) return undefined;
  return async (slab) => {
    const wanted = cornersTouching(slab, shape).map((corner) => ({ corner, stored: index(corner) }));
    if (wanted.some(({ stored }) => !stored)) return undefined;
    const values = new Values(sizeOf(slab.count));
    const work = async (): Promise<void> => {
      for (let next = wanted.pop(); next; next = wanted.pop()) {
        const chunk = await inflated(descriptor, next.stored as StoredChunk, size);
        copyOverlap(
          { start: next.corner, count: shape },
          slab,
          (filters === DEFLATED ? copier : unshuffler)(chunk, values),
        );
      }
    };
    // All must end before a fault is reported, because the file is closed next.
    for (const outcome of await Promise.allSettled(Array.from({ length: CHUNKS_AT_ONCE }, work))) {
      if (outcome.status === "rejected") throw outcome.reason;
    }
    return values;
  };
}
