import { expect, test } from "vitest";
import { passagesOf } from "./passages.js";
import { bm25, retrieve } from "./retrieval.js";

test("BM25 gives the score worked out by hand", () => {
  // "copper" is in 1 of 2 passages, so its weight is ln 2. It occurs twice among 3 terms, and the mean length is 2.
  const expected = (Math.LN2 * 2 * 2.5) / (2 + 1.5 * (0.25 + (0.75 * 3) / 2));
  const [first, second] = bm25(["Copper wires and copper", "The water"])("copper");
  expect(first).toBeCloseTo(expected, 12);
  expect(second).toBe(0);
});

test("retrieval reads whole passages, not only how they start", async () => {
  const filler = Array.from({ length: 20 }, (_, index) => `Heat pipes are common, case ${index}.`);
  const wanted = "Heat pipes are common, and their wicks return the liquid by capillary action.";
  const [found] = await retrieve([...filler, wanted], ["heat pipes A wick uses capillary action"], {
    has: () => false,
  });
  expect(found).toHaveLength(5);
  expect(found[0]).toBe(wanted);
});

test("dense retrieval goes by direction, not by a vector's length", async () => {
  const vectors = { long: [100, 100], near: [0.1, 0], query: [1, 0] };
  const calls = { has: () => true, embed: async (_role, texts) => texts.map((text) => vectors[text]) };
  expect(await retrieve(["long", "near"], ["query"], calls)).toEqual([["near", "long"]]);
});

test("a long paragraph is divided between sentences, and nothing is lost", () => {
  const paragraph = Array.from({ length: 200 }, (_, index) => `Sample ${index} melted early.`).join(" ");
  const passages = passagesOf([paragraph]);
  expect(passages.join(" ")).toBe(paragraph);
  expect(passages.every((passage) => passage.length <= 1100 && passage.endsWith("early."))).toBe(true);
});

test("a heading goes with the paragraph below it", () => {
  expect(passagesOf(["2 Wicks", "Wicks draw liquid.", "They can dry out.", "The end"])).toEqual([
    "2 Wicks Wicks draw liquid.",
    "They can dry out.",
    "The end",
  ]);
});

test("text with no spaces is still divided", () => {
  const text = Array.from({ length: 3000 }, (_, index) => index).join("");
  expect(passagesOf([text]).join("")).toBe(text);
  expect(Math.max(...passagesOf([text]).map((passage) => passage.length))).toBe(1100);
});
