import { hash } from "node:crypto";

/** A copy, since a replacer makes `JSON.stringify` several times as slow. */
function withSortedKeys(given: unknown): unknown {
  const toJson = (given as { toJSON?: unknown } | null | undefined)?.toJSON;
  const value: unknown = typeof toJson === "function" ? toJson.call(given) : given;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys((value as Record<string, unknown>)[key])]));
}

/** JSON that does not depend on the order in which keys were written. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(withSortedKeys(value));
}

/** 128 bits of SHA-256 in hex. Stores are keyed by it, so it must never change. */
export function hashOf(value: unknown): string {
  return hash("sha256", canonicalJson(value)).slice(0, 32);
}
