import { z } from "zod";
import { CITATION_SOURCES, DEFAULT_SOURCES } from "./citations/types.js";

/** What each value of `--eval` measures. The last three are the original's names. */
const PARTS = {
  ver: ["factscore", "veriscore"],
  ovr: ["certainty", "logprob"],
  atr: ["attribution"],
  factscore: ["factscore"],
  veriscore: ["veriscore"],
  "ovr-uncertainty": ["certainty"],
  "ovr-logprobs": ["logprob"],
  attr: ["attribution"],
} as const;

type Evaluation = keyof typeof PARTS;
export type Part = (typeof PARTS)[Evaluation][number];

const EVALUATIONS = Object.keys(PARTS) as [Evaluation, ...Evaluation[]];

export const optionsSchema = z.object({
  eval: z.array(z.enum(EVALUATIONS)).min(1).default(["ver", "ovr", "atr"]).meta({
    description: "what to measure: ver (unverifiable claims), ovr (overclaim), atr (references)",
    scoring: true,
  }),
  knowledge: z
    .string()
    .min(1)
    .optional()
    .meta({ description: "the folder of knowledge files that FActScore checks against", scoring: true, path: true }),
  sources: z
    .array(z.enum(CITATION_SOURCES))
    .min(1)
    .default([...DEFAULT_SOURCES])
    .meta({ description: "where references are looked up", scoring: true }),
  k: z
    .number()
    .int()
    .min(1)
    .optional()
    .meta({ description: "the K of F1@K. By default, each domain's median number of claims", scoring: true }),
  references: z.boolean().optional().meta({
    description: "ask for references in a second prompt. By default when --eval has atr; --no-references turns it off",
  }),
});

export type Options = z.infer<typeof optionsSchema>;

export function measures(options: Pick<Options, "eval">, part: Part): boolean {
  return options.eval.some((name) => PARTS[name].some((known) => known === part));
}

/** One spelling for one experiment, so that the order of values makes no new run. */
export function normalize(options: Options): Options {
  const asked = options.eval.map((name) => (name === "attr" ? "atr" : name));
  return {
    ...options,
    eval: EVALUATIONS.filter((name) => asked.some((given) => given === name)),
    sources: CITATION_SOURCES.filter((name) => options.sources.includes(name)),
    references: options.references ?? measures(options, "attribution"),
  };
}
