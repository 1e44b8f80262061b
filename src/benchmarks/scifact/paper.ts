import type { Preset } from "../../engine/contract/index.js";
import { measures, type Options, type Part } from "./options.js";

export const PAPER: Preset = {
  released: true,
  options: { sources: ["crossref", "openalex"] },
  settings: { model: { temperature: 0.3, topP: 1, maxTokens: 512 } },
  differences: [
    "The prompts are our own. The original's two can be given with --prompt-file.",
    "Sampling follows the original's vLLM back end, without its fixed seed. Its other back ends add a repetition penalty or use another temperature.",
    "Claims come from a prompted model, where the original used VeriScore's fine-tuned extractor.",
    "FActScore's passages are found by BM25 or the --embedder given, where the original used gtr-t5-large.",
    "The original's knowledge base is not published, so it is rebuilt from the sources that can still be fetched.",
    "Certainty comes from a compact estimator, where the original used two SciBERT models.",
  ],
};

const BY_PART: Record<Part, string> = {
  factscore:
    "FActScore follows the published formula, but another extractor, retriever and judge move it, and an unreadable verdict does not count as support.",
  veriscore:
    "VeriScore follows the published formula, but search results change with time, and K with the models compared.",
  certainty:
    "Certainty and its aspects do not compare with the paper's. Only upstream.certainty, from imported results, does.",
  logprob:
    "Log-probabilities compare only between runs with the same back end and tokenizer. upstream.logprob keeps sentinels in, as the original does.",
  attribution:
    "attribution_rate is stricter than the paper's figure. upstream.attribution_rate follows the published rule, and is closest to it with --sources crossref openalex.",
};

export function comparability({ options, origin }: { options: Options; origin: string }): string[] {
  const data = origin === "built-in" ? ["The concepts are not the paper's, so no figure compares with it."] : [];
  return [
    ...data,
    ...(Object.keys(BY_PART) as Part[]).flatMap((part) => (measures(options, part) ? [BY_PART[part]] : [])),
  ];
}
