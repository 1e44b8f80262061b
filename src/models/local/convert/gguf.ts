import { bytesOf, encodeFloats, WEIGHT_TYPES, type WeightType } from "./floats.js";

/** A bare number is an unsigned 32-bit integer. */
export type GgufValue = string | boolean | number | { float: number } | { integers: number[] } | string[];
export type Metadata = Record<string, GgufValue | undefined>;

export interface Tensor {
  name: string;
  /** Rows first, as in PyTorch. */
  shape: number[];
  type: WeightType;
  /** Whole rows, a few at a time. */
  read(): AsyncIterable<Float32Array> | Iterable<Float32Array>;
}

const VERSION = 3;
const ALIGNMENT = 32;
const TAGS = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };

const uint32 = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
const uint64 = (...values: number[]): Buffer => Buffer.from(BigUint64Array.from(values, BigInt).buffer);
const text = (value: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const paddingAfter = (size: number): number => (ALIGNMENT - (size % ALIGNMENT)) % ALIGNMENT;

export function countOf(shape: number[]): number {
  return shape.reduce((count, size) => count * size, 1);
}

function encodeValue(value: GgufValue): Buffer[] {
  if (typeof value === "string") return [uint32(TAGS.string), text(value)];
  if (typeof value === "boolean") return [uint32(TAGS.boolean), Buffer.of(Number(value))];
  if (typeof value === "number") return [uint32(TAGS.uint32, value)];
  if (Array.isArray(value)) return [uint32(TAGS.array, TAGS.string), uint64(value.length), ...value.map(text)];
  if ("float" in value) return [uint32(TAGS.float32), Buffer.from(Float32Array.of(value.float).buffer)];
  const { integers } = value;
  return [uint32(TAGS.array, TAGS.int32), uint64(integers.length), Buffer.from(Int32Array.from(integers).buffer)];
}

function encodeHeader(metadata: Metadata, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata).flatMap(([key, value]) =>
    value === undefined ? [] : [Buffer.concat([text(key), ...encodeValue(value)])],
  );
  const parts = [Buffer.from("GGUF"), uint32(VERSION), uint64(tensors.length, entries.length), ...entries];
  let offset = 0;
  for (const { name, shape, type } of tensors) {
    parts.push(text(name), uint32(shape.length), uint64(...shape.toReversed()));
    parts.push(uint32(WEIGHT_TYPES[type].ggml), uint64(offset));
    offset += bytesOf(countOf(shape), type);
    offset += paddingAfter(offset);
  }
  return Buffer.concat(parts);
}

/** The bytes of a GGUF file, in pieces, so that a model of any size is written in little memory. */
export async function* encodeGguf(metadata: Metadata, tensors: Tensor[]): AsyncGenerator<Uint8Array> {
  const header = encodeHeader(metadata, tensors);
  yield Buffer.concat([header, Buffer.alloc(paddingAfter(header.length))]);
  for (const { shape, type, read } of tensors) {
    for await (const rows of read()) yield encodeFloats(rows, type);
    yield Buffer.alloc(paddingAfter(bytesOf(countOf(shape), type)));
  }
}
