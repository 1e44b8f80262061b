import { type FileHandle, open } from "node:fs/promises";
import { z } from "zod";
import { UsageError } from "../../../errors.js";
import { MEGABYTE } from "../../../io/files.js";
import { parseJson } from "../../../io/json.js";
import { validate } from "../../../io/validate.js";
import { bytesOf, decodeFloats, type FloatType } from "./floats.js";
import { countOf } from "./gguf.js";

export interface StoredTensor {
  name: string;
  dtype: string;
  shape: number[];
  path: string;
  start: number;
  end: number;
}

const MAX_HEADER_BYTES = 100 * MEGABYTE;

const size = z.int().min(0);
const entrySchema = z.object({ dtype: z.string(), shape: z.array(size), data_offsets: z.tuple([size, size]) });
const headerSchema = z.object({ __metadata__: z.unknown().optional() }).catchall(entrySchema);

async function readAt(file: FileHandle, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  await file.read(bytes, 0, length, position);
  return bytes.buffer;
}

export async function listTensors(path: string): Promise<StoredTensor[]> {
  const damaged = new UsageError(`${path}: not a whole safetensors file. It may be cut short, or a Git LFS pointer.`);
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const length = Number(new DataView(await readAt(file, 0, 8)).getBigUint64(0, true));
    if (length > Math.min(size - 8, MAX_HEADER_BYTES)) throw damaged;
    const header = parseJson(Buffer.from(await readAt(file, 8, length)).toString(), path);
    const { __metadata__, ...entries } = validate(headerSchema, header, path);
    return Object.entries(entries).map(([name, { dtype, shape, data_offsets }]) => {
      const [start, end] = [8 + length + data_offsets[0], 8 + length + data_offsets[1]];
      if (end > size || (isFloatType(dtype) && end - start !== bytesOf(countOf(shape), dtype))) throw damaged;
      return { name, dtype, shape, path, start, end };
    });
  } finally {
    await file.close();
  }
}

export function isFloatType(dtype: string): dtype is FloatType {
  return ["F32", "F16", "BF16"].includes(dtype);
}

/** A tensor's values, `count` at a time. */
export async function* readValues(tensor: StoredTensor, type: FloatType, count: number): AsyncGenerator<Float32Array> {
  const step = bytesOf(count, type);
  const file = await open(tensor.path);
  try {
    for (let at = tensor.start; at < tensor.end; at += step) {
      yield decodeFloats(await readAt(file, at, Math.min(step, tensor.end - at)), type);
    }
  } finally {
    await file.close();
  }
}
