import { defineBenchmark } from "../../engine/contract/index.js";
import { defaultGrid, items, type Problem } from "./items.js";
import { normalize, type Options, optionsSchema } from "./options.js";
import { ACCURACY_METRICS } from "./scoring/metrics.js";
import { type Facts, score } from "./scoring/score.js";
import { type Attempt, chainOfThought, guess, solveExactly } from "./solvers/attempt.js";
import { PROMPTS } from "./solvers/prompts.js";

export default defineBenchmark<Options, Problem, Attempt, Facts>({
  name: "scir",
  title: "SciR",
  options: optionsSchema,
  defaultGrid,
  normalize,
  prompts: PROMPTS,
  items,
  attempt: ({ data }, context) => chainOfThought(data, context),
  baselines: { random: ({ data }, context) => guess(data, context), exact: ({ data }) => solveExactly(data) },
  score: ({ data }, attempt) => score(data, attempt),
  metrics: () => ACCURACY_METRICS,
  scorecard: { label: "reasons", metric: "normalized_accuracy", limit: 50 },
});
