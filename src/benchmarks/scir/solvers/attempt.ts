import type { Calls } from "../../../engine/contract/index.js";
import { UsageError } from "../../../errors.js";
import type { Reply } from "../../../models/types.js";
import type { Problem } from "../items.js";
import type { Solution } from "../track.js";
import { TRACKS } from "../tracks.js";
import { describeAnswers } from "./prompts.js";

export type Said = Pick<Reply, "text" | "finish">;

/** The answer comes from `reply` or from `solution`. */
export interface Attempt {
  reply?: Said;
  solution?: Solution;
}

export async function chainOfThought(problem: Problem, calls: Calls): Promise<Attempt> {
  const prompt = calls.prompt("cot", { problem: problem.text, answers: describeAnswers(problem.choices) });
  const { text, finish } = await calls.ask("model", { prompt });
  return { reply: { text, finish } };
}

export function guess({ choices }: Problem, calls: Calls): Attempt {
  const { label } = calls.random.pick(choices);
  return { solution: { answers: [label], finding: `Guessed ${label}` } };
}

export function solveExactly({ track, formal, choices }: Problem): Attempt {
  if (formal === undefined) {
    throw new UsageError(
      "baseline/exact needs metadata.logical_form, which only tasks from `sciassay scir generate` have.",
    );
  }
  return { solution: TRACKS[track].solve(formal, choices) };
}
