import fc from "fast-check";
import { expect, test } from "vitest";
import { isComplete, sentenceSpans, splitSentences } from "./sentences.js";

test.each([
  [["Water boils at 99.97 °C.", "Ice melts at 273.15 K.", "Steam is hotter."]],
  [["Metals, e.g. Cu and Ag, conduct well.", "See Fig. 2 and No. 5 for more."]],
  [["E. coli was studied by J. B. S. Haldane.", "He wrote on it."]],
  [["Smith et al. (2020) found it.", "So did Lee et al.", "The effect is small."]],
  [["It is made in the U.S. Midwest.", "It is sold in the U.K.", "However, few buy it."]],
  [["Skin makes vitamin D.", "Sunlight drives this.", "mRNA is short-lived.", "β-catenin is not."]],
  [['He asked "why?"', "Nobody knew!", "It may work [3].", "It does.[4]", "Good."]],
  [["Plato (c. 428 BC) taught.", "Bones hold Ca.", "Nerves need it."]],
  [["Oils, resins, etc. are mixed at 5 wt. percent with water.", "nanofluids result.", "they conduct."]],
  [["水是液体。", "冰是固体。"]],
])("splits %j", (sentences) => {
  expect(splitSentences(sentences.join(" "))).toEqual(sentences);
});

test("headings and list items stand alone, and a wrapped line does not", () => {
  const text = "# Heat\nHeat flows from hot\nto cold\n\n1. Conduction is slow\n2. Radiation is fast. It needs no air.";
  expect(splitSentences(text)).toEqual([
    "# Heat",
    "Heat flows from hot\nto cold",
    "1. Conduction is slow",
    "2. Radiation is fast.",
    "It needs no air.",
  ]);
});

test.each([
  ["It melts.", true],
  ['They call it "slip."', true],
  ["It melts at", false],
  ["Some metals, e.g.", false],
])("%j is complete: %s", (sentence, complete) => {
  expect(isComplete(sentence)).toBe(complete);
});

test("no letter is lost, and every span is where it says", () => {
  const piece = fc.constantFrom("A", "b", "Dr", ".", " ", "\n", "?", "3", '"', "- ", "é", "**");
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const property = fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
    const text = pieces.join("");
    const spans = sentenceSpans(text);
    expect(letters(spans.map((span) => span.text).join(""))).toBe(letters(text));
    for (const span of spans) expect(text.slice(span.start, span.end)).toBe(span.text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("enormous and degenerate text is split", () => {
  expect(splitSentences("It is so. ".repeat(50_000))).toHaveLength(50_000);
  for (const piece of [".", "\n", "A.", " ", "*"]) expect(splitSentences(piece.repeat(300_000)).length).toBeLessThan(2);
});
