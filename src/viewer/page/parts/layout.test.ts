import fc from "fast-check";
import { expect, test } from "vitest";
import { aligned } from "./alignment.js";
import { stretchesOf } from "./marks.js";

test("marks that overlap or lie outside the text lose and repeat none of it", () => {
  const offset = fc.integer({ min: -3, max: 15 });
  fc.assert(
    fc.property(fc.string(), fc.array(fc.record({ start: offset, end: offset })), (text, marks) => {
      expect(stretchesOf(text, marks).reduce((all, stretch) => all + stretch.text, "")).toBe(text);
    }),
  );
  const mark = { start: 2, end: 4 };
  expect(stretchesOf("abcde", [mark])).toEqual([{ text: "ab" }, { text: "cd", mark }, { text: "e" }]);
});

test("side by side, blocks of one title share a row and none is dropped", () => {
  const blocks = (titles) => [...titles].map((title) => ({ title }));
  const rows = aligned(blocks("QD1A"), blocks("Q12A")).map((row) => row.map((block) => block?.title ?? "-").join(""));
  expect(rows).toEqual(["QQ", "D-", "11", "-2", "AA"]);
});
