export type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export type Attributes = Record<string, string | number[] | undefined>;

/** A box of indices: for each dimension, where it starts and how many steps it takes. */
export interface Slab {
  start: number[];
  count: number[];
}

export interface Variable {
  name: string;
  dimensions: string[];
  shape: number[];
  attributes: Attributes;
  /** As NetCDF names it, such as `float`. */
  type: string;
  /** The shape of the pieces in which it is stored, where it is stored in pieces. */
  chunk?: number[];
  /** The numbers as stored: still packed, and with their fill values. */
  read(slab: Slab): Promise<Numbers>;
}

export interface NetcdfFile {
  names: string[];
  attributes: Attributes;
  /** Undefined for a name that is absent or holds text. */
  variable(name: string): Variable | undefined;
  close(): void;
}

export function textOf(attributes: Attributes, name: string): string | undefined {
  const value = attributes[name];
  return typeof value === "string" ? value.trim() : undefined;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/** How many values lie between two steps along each dimension. */
export function stridesOf(shape: readonly number[]): number[] {
  return shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));
}
