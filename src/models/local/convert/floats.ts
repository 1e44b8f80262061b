/** How weights are stored: GGML's number for the type, GGUF's for a file of it, and the size of a block of weights. */
export const WEIGHT_TYPES = {
  F32: { ggml: 0, file: 0, weights: 1, bytes: 4 },
  F16: { ggml: 1, file: 1, weights: 1, bytes: 2 },
  BF16: { ggml: 30, file: 32, weights: 1, bytes: 2 },
  Q8_0: { ggml: 8, file: 7, weights: 32, bytes: 34 },
} as const;

export type WeightType = keyof typeof WEIGHT_TYPES;
export type FloatType = Exclude<WeightType, "Q8_0">;

export function isWeightType(name: string): name is WeightType {
  return Object.hasOwn(WEIGHT_TYPES, name);
}

export function bytesOf(count: number, type: WeightType): number {
  return (count / WEIGHT_TYPES[type].weights) * WEIGHT_TYPES[type].bytes;
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 0) return (bits & 0x8000 ? -fraction : fraction) * 2 ** -24;
  floatBits[0] = ((bits & 0x8000) << 16) | ((exponent === 31 ? 255 : exponent + 112) << 23) | (fraction << 13);
  return float[0] as number;
}

/** Rounds to the nearest, and ties to even. */
function toHalf(value: number): number {
  const size = Math.abs(value);
  if (!(size < 65520)) throw new RangeError(`the weight ${value} does not fit in 16 bits`);
  const sign = value < 0 ? 0x8000 : 0;
  // Floats near 0.5 are spaced like the smallest halves, so the addition does the rounding.
  float[0] = size < 2 ** -14 ? size + 0.5 : size;
  const bits = floatBits[0] as number;
  return sign | (size < 2 ** -14 ? bits - 0x3f000000 : (bits - (112 << 23) + 0xfff + ((bits >> 13) & 1)) >> 13);
}

export function decodeFloats(bytes: ArrayBuffer, type: FloatType): Float32Array {
  if (type === "F32") return new Float32Array(bytes);
  const halves = new Uint16Array(bytes);
  const values = new Float32Array(halves.length);
  const bits = new Uint32Array(values.buffer);
  if (type === "F16") for (let at = 0; at < halves.length; at++) values[at] = fromHalf(halves[at] as number);
  else for (let at = 0; at < halves.length; at++) bits[at] = (halves[at] as number) << 16;
  return values;
}

function encodeBfloats(values: Float32Array): Uint16Array {
  const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const halves = new Uint16Array(values.length);
  for (let at = 0; at < words.length; at++) {
    const bits = words[at] as number;
    halves[at] = (bits + 0x7fff + ((bits >>> 16) & 1)) >>> 16;
  }
  return halves;
}

function encodeHalves(values: Float32Array): Uint16Array {
  const halves = new Uint16Array(values.length);
  for (let at = 0; at < values.length; at++) halves[at] = toHalf(values[at] as number);
  return halves;
}

/** Each block is a 16-bit scale and 32 signed bytes. */
function encodeQ8(values: Float32Array): DataView {
  const blocks = new DataView(new ArrayBuffer(bytesOf(values.length, "Q8_0")));
  for (let start = 0, offset = 0; start < values.length; start += 32, offset += 34) {
    let largest = 0;
    for (let at = start; at < start + 32; at++) largest = Math.max(largest, Math.abs(values[at] as number));
    const factor = largest === 0 ? 0 : 127 / largest;
    blocks.setUint16(offset, toHalf(largest / 127), true);
    for (let at = 0; at < 32; at++)
      blocks.setInt8(offset + 2 + at, Math.round((values[start + at] as number) * factor));
  }
  return blocks;
}

const ENCODERS = { F32: (values: Float32Array) => values, F16: encodeHalves, BF16: encodeBfloats, Q8_0: encodeQ8 };

export function encodeFloats(values: Float32Array, type: WeightType): Uint8Array {
  const { buffer, byteOffset, byteLength } = ENCODERS[type](values);
  return new Uint8Array(buffer, byteOffset, byteLength);
}
