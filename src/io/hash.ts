import { hash } from "node:crypto";

function withSortedKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that does not depend on the order in which keys were written. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, withSortedKeys);
}

/** 128 bits of SHA-256 in hex. Stores are keyed by it, so it must never change. */
export function hashOf(value: unknown): string {
  return hash("sha256", canonicalJson(value)).slice(0, 32);
}
