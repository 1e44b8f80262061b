import type { Choice } from "../track.js";

export const PROMPTS = {
  cot: "{problem}\n\nReason step by step. End with your answer between <answer> and </answer> tags: {answers}.",
};

/** What may stand in the answer tag. */
export function describeAnswers(choices: Choice[]): string {
  if (choices.some(({ label, text }) => label !== text)) return "the letter of one option";
  return `one of ${choices.map(({ label }) => label).join(", ")}`;
}
