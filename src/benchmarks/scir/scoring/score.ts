import type { Assessment, Block } from "../../../engine/contract/index.js";
import { readAnswer } from "../answers/read.js";
import type { Problem } from "../items.js";
import type { Attempt, Said } from "../solvers/attempt.js";

export interface Facts {
  correct: boolean;
  /** The probability that a guess is right. */
  chance: number;
  answers: string[];
}

interface Outcome {
  answers: string[];
  notes: string[];
}

function fromReply({ text, finish }: Said, problem: Problem): Outcome {
  if (finish === "length") return { answers: [], notes: ["truncated"] };
  if (finish === "refusal") return { answers: [], notes: ["refused"] };
  const answer = readAnswer(text, problem.choices);
  return answer === undefined ? { answers: [], notes: ["no_answer"] } : { answers: [answer], notes: [] };
}

export function score(problem: Problem, attempt: Attempt): Assessment<Facts> {
  const { answers, notes } = attempt.reply
    ? fromReply(attempt.reply, problem)
    : { answers: attempt.solution?.answers ?? [], notes: [] };
  const correct = answers.length > 0 && answers.every((answer) => problem.accepted.includes(answer));
  const blocks: Block[] = [{ kind: "text", title: "Task", text: problem.text }];
  return { facts: { correct, chance: problem.accepted.length / problem.choices.length, answers }, notes, blocks };
}
