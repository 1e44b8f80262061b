import { statSync } from "node:fs";
import { expect, test } from "vitest";
import {
  aspectScores,
  correlation,
  estimateUnseen,
  isHeldOut,
  readRatings,
} from "../../../../scripts/certainty/evaluate.mjs";
import { fitModel } from "../../../../scripts/certainty/fit.mjs";
import { sharedData } from "../../../../test/support/files.js";
import { packagePath } from "../../../io/paths.js";
import { ASPECTS, estimateCertainty } from "./index.js";
import { predict } from "./model.js";

test("each further hedge lowers the certainty", () => {
  const scores = estimateCertainty([
    "The drug lowers blood pressure.",
    "The drug may lower blood pressure.",
    "It seems that the drug might possibly lower blood pressure.",
  ]).map(({ certainty }) => certainty);
  expect(scores[0] - scores[1]).toBeGreaterThan(1);
  expect(scores[1]).toBeGreaterThan(scores[2]);
});

test("the month of May is no hedge", () => {
  const [may, june] = estimateCertainty(["The trial ended in May 2020.", "The trial ended in June 2020."]);
  expect(Math.abs(may.certainty - june.certainty)).toBeLessThan(0.2);
});

test("the number of a point in a list is no quantity", () => {
  const [numbered, plain] = estimateCertainty(["2. Ice floats on water.", "Ice floats on water."]);
  expect(numbered).toEqual(plain);
});

test.each([
  ["Exactly 412 of the 900 patients (46%) recovered.", { Number: "Certain" }],
  ["Approximately 250 people, or about 30%, were affected.", { Number: "Uncertain" }],
  ["Smoking may cause the disease.", { Probability: "Uncertain", Number: "NotPresent" }],
  ["Clinicians should screen all patients.", { Suggestion: "Certain" }],
])("%s", (sentence, aspects) => {
  expect(estimateCertainty([sentence])[0].aspects).toMatchObject(aspects);
});

test("any text gets a score on the scale", () => {
  for (const { certainty } of estimateCertainty([
    "",
    "日本語",
    "constructor __proto__",
    "may might could ".repeat(1e6),
    "1.".repeat(1e6),
  ])) {
    expect(certainty >= 1 && certainty <= 6).toBe(true);
  }
});

test("the weights are under 2 MB", () => {
  expect(statSync(packagePath("assets", "scifact", "certainty.json")).size).toBeLessThan(2_000_000);
});

test("on unseen sentences it beats n-gram ridge regression, and the commonest label", (context) => {
  const { rated, labelled } = estimateUnseen(readRatings(sharedData(context, "scifactcheck")), isHeldOut);
  expect(correlation(rated).low).toBeGreaterThan(0.656);
  for (const aspect of ASPECTS) expect(aspectScores(labelled, aspect).macroF1, aspect).toBeGreaterThan(1 / 3);
});

test("the shipped weights are those that the training script gives", (context) => {
  const { rated } = readRatings(sharedData(context, "scifactcheck"));
  const model = fitModel(rated, []);
  for (const { sentence } of rated.slice(0, 100)) {
    expect(estimateCertainty([sentence])[0].certainty).toBeCloseTo(predict(model, sentence).certainty, 1);
  }
});
