import { expect, test } from "vitest";
import { upstreamSimilarity } from "./upstream.js";

const LONG = "the quick brown fox jumps over the lazy dog and then returns to its den ".repeat(3);

/** The expected values are those of Python's difflib. */
test.each([
  ["Heat transfer in nanofluids: A review", "Mass transfer in nanofluids: A review", 0.9167],
  ["Deep learning", "Deep learning: a statistical viewpoint", 0.52],
  [`a ${LONG.replace("lazy", "sleepy")}`, LONG, 0.98157],
])("%s", (cited, candidate, ratio) => {
  expect(upstreamSimilarity(cited, candidate)).toBeCloseTo(ratio, 4);
});
