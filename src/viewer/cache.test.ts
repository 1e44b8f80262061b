import { expect, test } from "vitest";
import { Cache } from "./cache.js";

function setting(size = 2) {
  const clock = { now: 0 };
  let computed = 0;
  const cache = new Cache(size, () => clock.now);
  const get = (name, freshness) =>
    cache.get(name, freshness, () => {
      clock.now += 100;
      return ++computed;
    });
  return { clock, cache, get };
}

test("a value is computed once for each version, however many ask at once", async () => {
  const { get } = setting();
  expect(await Promise.all([get("a", { version: "1" }), get("a", { version: "1" })])).toEqual([1, 1]);
  expect(await get("a", { version: "2" })).toBe(2);
});

test("while a run keeps changing, a value serves for ten times as long as it took", async () => {
  const { clock, get } = setting();
  await get("a", { version: "1", changing: true });
  clock.now += 999;
  expect(await get("a", { version: "2", changing: true })).toBe(1);
  clock.now += 1;
  expect(await get("a", { version: "2", changing: true })).toBe(2);
  expect(await get("a", { version: "3" })).toBe(3);
});

test("the value used longest ago makes room, and a failure is not kept", async () => {
  const { cache, get } = setting();
  const same = { version: "1" };
  for (const name of ["a", "b", "a", "c"]) await get(name, same);
  expect([await get("a", same), await get("b", same)]).toEqual([1, 4]);
  await expect(cache.get("d", same, () => Promise.reject(new Error("no")))).rejects.toThrow("no");
  expect(await get("d", same)).toBe(5);
});
