import { readSync } from "node:fs";

/** Up to `length` bytes: fewer where the file ends. */
export function bytesAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

export function truncated(size: number, expected: number): Error {
  return new Error(`truncated: it has ${size} of the ${expected} bytes that its header declares`);
}
