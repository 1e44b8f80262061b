import type { Ledger } from "./ledger.js";

/** The recorded reply under each distinct key. `fetch` gets the indexes of those with none, and must commit them. */
export async function recallEach<Reply>(
  ledger: Ledger,
  keys: string[],
  fetch: (missing: number[]) => Promise<Reply[]>,
): Promise<Reply[]> {
  const distinct = [...new Set(keys)];
  const found = await ledger.claim(distinct);
  const replies = new Map(distinct.map((key, index) => [key, found[index]?.reply as Reply]));
  const missing = distinct.filter((_, index) => !found[index]);
  if (missing.length > 0) {
    try {
      const indexOf = new Map(keys.map((key, index) => [key, index]));
      const fetched = await fetch(missing.map((key) => indexOf.get(key) as number));
      for (const [index, key] of missing.entries()) replies.set(key, fetched[index] as Reply);
    } finally {
      await ledger.release(missing);
    }
  }
  return keys.map((key) => replies.get(key) as Reply);
}

export async function recall<Reply>(ledger: Ledger, key: string, fetch: () => Promise<Reply>): Promise<Reply> {
  const [reply] = await recallEach(ledger, [key], async () => [await fetch()]);
  return reply as Reply;
}
