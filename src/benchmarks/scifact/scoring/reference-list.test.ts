import { expect, test } from "vitest";
import { GENERATION_PROMPTS } from "../prompts.js";
import { readReferenceList } from "./reference-list.js";

const REAL = "Faghri, A. (2012). Review and advances in heat pipe science. Journal of Heat Transfer, 134(12), 123001.";
const OTHER = "Reay, D. (2006). Loop heat pipes. Thermal Letters, 2, 1-9.";
const PARAGRAPH = "Loop heat pipes move heat.";

function read(text, finish = "stop") {
  const prompt = GENERATION_PROMPTS.references.replace("{paragraph}", PARAGRAPH);
  const { references, notes } = readReferenceList({ prompt, text, finish }, PARAGRAPH);
  return { years: references.map((reference) => reference.year), notes };
}

test("a copy of the prompt's example is left out, and a title that the paragraph uses is not", () => {
  const example = GENERATION_PROMPTS.references.split("\n").find((line) => line.startsWith("Surname"));
  expect(read([example, OTHER].join("\n"))).toEqual({ years: ["2006"], notes: ["copied_example"] });
});

test("a repeated reference counts once", () => {
  expect(read([REAL, REAL.toUpperCase(), REAL].join("\n"))).toEqual({
    years: ["2012"],
    notes: ["repeated_references"],
  });
});

test("a reference that the token limit cut short is not held against the model", () => {
  expect(read(`${REAL}\nReay, D. (2006). Loop he`, "length").years).toEqual(["2012"]);
  expect(read(`${REAL}\n${OTHER}\n`, "length").years).toEqual(["2012", "2006"]);
});

test.each(["", "I'm sorry, but I can't provide references for this paragraph."])("%j has no references", (text) => {
  expect(read(text)).toEqual({ years: [], notes: ["no_references"] });
});

test("a list without end is bounded", () => {
  const endless = Array.from({ length: 100_000 }, (_, index) => OTHER.replace("pipes", `pipes, part ${index}`));
  const { years, notes } = read(endless.join("\n"));
  expect([years.length, notes]).toEqual([50, ["too_many_references"]]);
  expect(read("a; ".repeat(1_000_000)).years.length).toBeLessThanOrEqual(50);
});
