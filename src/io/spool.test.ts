import { readdirSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { tempFolder } from "../../test/support/files.js";
import { Spool } from "./spool.js";

afterEach(() => vi.unstubAllEnvs());

test("values come back in any order from memory and from the file, which leaves no trace", () => {
  const folder = tempFolder();
  vi.stubEnv("TMPDIR", folder);
  const values = [{ a: 1 }, "σ₀ 🌊", [null, "two\nlines"], { text: "x".repeat(100_000) }, "\ud800", 0];
  const spool = new Spool(2);
  for (const value of values) spool.push(value);
  expect([5, 2, 0, 3].map((index) => spool.at(index))).toEqual([0, values[2], values[0], values[3]]);
  expect([...spool]).toEqual(values);
  expect(readdirSync(folder)).toEqual([]);
});

test("a temporary folder that cannot be written is named", () => {
  vi.stubEnv("TMPDIR", `${tempFolder()}/gone`);
  expect(() => new Spool(0).push(1)).toThrow(/gone: no such/);
});
