import { defineBenchmark } from "../../engine/contract/index.js";
import { defaultGrid, items, type Problem } from "./items.js";
import { normalize, type Options, optionsSchema } from "./options.js";
import { comparability, download, paper } from "./released.js";
import { exhibits } from "./scoring/exhibits.js";
import { metrics } from "./scoring/metrics.js";
import { count, type Facts, score } from "./scoring/score.js";
import { type Attempt, attempt, BASELINES, expectedCalls } from "./solvers/attempt.js";
import { type Engine, openEngine } from "./solvers/engines.js";
import { PROMPTS } from "./solvers/prompts.js";

export default defineBenchmark<Options, Problem, Attempt, Facts, Engine>({
  name: "scir",
  title: "SciR",
  options: optionsSchema,
  defaultGrid,
  normalize,
  prompts: PROMPTS,
  presets: { paper },
  // Scoring alone runs no solver, so it needs none installed.
  setup: ({ options, stages, delegated }) => ({ tools: openEngine(stages.attempt && !delegated ? options : {}) }),
  items,
  expectedCalls: ({ data }, options) => expectedCalls(data, options),
  attempt: ({ data }, context) => attempt(data, { solver: context.options.solver, engine: context.tools }, context),
  baselines: {
    random: ({ data }, context) => BASELINES.random(data, context),
    exact: ({ data }) => BASELINES.exact(data),
  },
  score: ({ data }, made) => score(data, made),
  count,
  metrics,
  breakdowns: [{ name: "label", metrics: ["accuracy"] }],
  comparability,
  exhibits,
  scorecard: { label: "reasons", metric: "normalized_accuracy", limit: 50 },
  download,
  references: ({ data }) => data.accepted,
});
