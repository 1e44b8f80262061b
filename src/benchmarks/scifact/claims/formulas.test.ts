import { expect, test } from "vitest";
import { f1AtK, medianClaims, penalizedScore } from "./formulas.js";

test("FActScore's penalty applies below ten claims", () => {
  expect(penalizedScore(4, 5)).toBeCloseTo(0.2943, 4);
  expect(penalizedScore(8, 10)).toBe(0.8);
  expect(penalizedScore(16, 20)).toBe(0.8);
});

test("F1@K caps recall at K supported claims, and is 0 with none", () => {
  expect(f1AtK(6, 8, 12)).toBeCloseTo(0.6, 12);
  expect(f1AtK(6, 8, 3)).toBeCloseTo(6 / 7, 12);
  expect(f1AtK(0, 8, 12)).toBe(0);
});

test("K is the upper middle count, in numeric order", () => {
  expect(medianClaims([100, 9, 20, 3])).toBe(20);
  expect(medianClaims([])).toBeUndefined();
});
