import type { Numbers } from "./types.js";

/** Copies `length` values from a chunk to a slab. */
export type Copy = (from: number, to: number, length: number) => void;

/** Four values of four bytes at a time, by turning a square of bytes over. */
function unshuffleWords(chunk: DataView, from: number, words: Int32Array, to: number, length: number): void {
  const plane = chunk.byteLength >>> 2;
  for (let source = from | 0, at = to | 0, end = (to + length) | 0; at < end; source += 4, at += 4) {
    const a = chunk.getInt32(source, true);
    const b = chunk.getInt32(source + plane, true);
    const c = chunk.getInt32(source + 2 * plane, true);
    const d = chunk.getInt32(source + 3 * plane, true);
    const lowEven = (a & 0x00ff00ff) | ((b & 0x00ff00ff) << 8);
    const lowOdd = ((a >>> 8) & 0x00ff00ff) | (b & ~0x00ff00ff);
    const highEven = (c & 0x00ff00ff) | ((d & 0x00ff00ff) << 8);
    const highOdd = ((c >>> 8) & 0x00ff00ff) | (d & ~0x00ff00ff);
    words[at] = (lowEven & 0xffff) | (highEven << 16);
    words[at + 1] = (lowOdd & 0xffff) | (highOdd << 16);
    words[at + 2] = (lowEven >>> 16) | (highEven & ~0xffff);
    words[at + 3] = (lowOdd >>> 16) | (highOdd & ~0xffff);
  }
}

/** Shuffling stores the first bytes of all the values, then all their second bytes, and so on. */
export function unshuffler(chunk: Buffer, slab: Numbers): Copy {
  const width = slab.BYTES_PER_ELEMENT;
  const plane = chunk.length / width;
  const bytes = new Uint8Array(slab.buffer);
  const byBytes: Copy = (from, to, length) => {
    for (let byte = 0; byte < width; byte++) {
      for (let at = 0; at < length; at++) bytes[(to + at) * width + byte] = chunk[byte * plane + from + at] as number;
    }
  };
  if (width !== 4) return byBytes;
  const [view, words] = [new DataView(chunk.buffer, chunk.byteOffset, chunk.length), new Int32Array(slab.buffer)];
  return (from, to, length) => {
    const inFours = length & ~3;
    unshuffleWords(view, from, words, to, inFours);
    byBytes(from + inFours, to + inFours, length - inFours);
  };
}
