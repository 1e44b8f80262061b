import type { Metric } from "../../../engine/contract/index.js";

export const ACCURACY_METRICS: Metric[] = [
  {
    name: "accuracy",
    description: "Tasks answered correctly",
    kind: "rate",
    primary: true,
    measure: ({ counts: { correct } }) => (correct === undefined ? undefined : { numerator: correct, denominator: 1 }),
  },
  {
    name: "normalized_accuracy",
    description: "Accuracy rescaled so that guessing gives 0 and perfection 1",
    kind: "rate",
    primary: true,
    measure: ({ counts: { correct, chance } }) =>
      correct === undefined ? undefined : { numerator: correct, denominator: 1, chance },
  },
];
