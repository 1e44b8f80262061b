import { bytesAt } from "./bytes.js";

/** Where a piece of a variable lies in the file. */
export interface StoredChunk {
  address: number;
  bytes: number;
}

const LAYOUT_MESSAGE = 0x08;
const CONTINUATION_MESSAGE = 0x10;
const MAX_HEADER_BLOCKS = 64;
const MAX_HEADER_BYTES = 2 ** 20;

const addressIn = (bytes: Buffer, at: number): number => Number(bytes.readBigUInt64LE(at));

interface Header {
  /** Where its messages lie, as [address, length]. Continuations are added as they are found. */
  blocks: [number, number][];
  /** The bytes before each message's content. */
  prefix: number;
  isOld: boolean;
}

function headerAt(descriptor: number, address: number): Header {
  const start = bytesAt(descriptor, address, 40);
  if (start[0] === 1) return { blocks: [[address + 16, start.readUInt32LE(8)]], prefix: 8, isOld: true };
  const flags = start[5] as number;
  const sizeAt = 6 + (flags & 0x20 ? 16 : 0) + (flags & 0x10 ? 4 : 0);
  const width = 1 << (flags & 3);
  const length = start.readUIntLE(sizeAt, Math.min(width, 6));
  return { blocks: [[address + sizeAt + width, length]], prefix: flags & 4 ? 6 : 4, isOld: false };
}

function layoutMessage(descriptor: number, address: number): Buffer | undefined {
  const { blocks, prefix, isOld } = headerAt(descriptor, address);
  for (const [from, length] of blocks) {
    if (blocks.length > MAX_HEADER_BLOCKS || length > MAX_HEADER_BYTES) return undefined;
    const block = bytesAt(descriptor, from, length);
    for (let at = 0; at + prefix <= block.length; ) {
      const [type, size] = [block[at], block.readUInt16LE(at + (isOld ? 2 : 1))];
      const content = block.subarray(at + prefix, at + prefix + size);
      if (type === LAYOUT_MESSAGE) return content;
      // A newer block starts with a signature and ends with a checksum, of four bytes each.
      const trim = isOld ? 0 : 4;
      if (type === CONTINUATION_MESSAGE) blocks.push([addressIn(content, 0) + trim, addressIn(content, 8) - 2 * trim]);
      at += prefix + size;
    }
  }
  return undefined;
}

interface TreeNode {
  level: number;
  entries: (StoredChunk & { corner: number[]; isFiltered: boolean })[];
}

function nodeAt(descriptor: number, address: number, rank: number): TreeNode {
  const head = bytesAt(descriptor, address, 24);
  if (head.toString("latin1", 0, 4) !== "TREE") throw new Error("damaged (its index of chunks is broken)");
  const [count, keyBytes] = [head.readUInt16LE(6), 16 + 8 * rank];
  const body = bytesAt(descriptor, address + 24, count * (keyBytes + 8));
  const entries = Array.from({ length: count }, (_, entry) => {
    const at = entry * (keyBytes + 8);
    return {
      bytes: body.readUInt32LE(at),
      isFiltered: body.readUInt32LE(at + 4) === 0,
      corner: Array.from({ length: rank }, (_, axis) => addressIn(body, at + 8 + 8 * axis)),
      address: addressIn(body, at + keyBytes),
    };
  });
  return { level: head[5] as number, entries };
}

function compareCorners(a: number[], b: number[]): number {
  const axis = a.findIndex((index, at) => index !== b[at]);
  return axis < 0 ? 0 : (a[axis] as number) - (b[axis] as number);
}

export type ChunkIndex = (corner: number[]) => StoredChunk | undefined;

/**
 * Finds chunks through the version 1 B-tree that the NetCDF library writes, given the address of the dataset's header.
 * There is none for other layouts, and it finds no chunk that was never written or that skipped a filter.
 */
export function chunkIndex(descriptor: number, headerAddress: number): ChunkIndex | undefined {
  const layout = layoutMessage(descriptor, headerAddress);
  const [version, storage] = layout ?? [];
  const root = layout && version === 3 && storage === 2 ? addressIn(layout, 3) : undefined;
  if (root === undefined || !Number.isSafeInteger(root)) return undefined;
  const lastAtDepth: { address: number; node: TreeNode }[] = [];
  const find = (corner: number[], address: number, depth: number): StoredChunk | undefined => {
    const known = lastAtDepth[depth];
    const node = known?.address === address ? known.node : nodeAt(descriptor, address, corner.length);
    lastAtDepth[depth] = { address, node };
    const entry = node.entries.findLast((one) => compareCorners(one.corner, corner) <= 0);
    if (entry && node.level > 0) return depth < 16 ? find(corner, entry.address, depth + 1) : undefined;
    return entry?.isFiltered && compareCorners(entry.corner, corner) === 0 ? entry : undefined;
  };
  return (corner) => find(corner, root, 0);
}
