import { type Choice, nameKey, type Solution } from "../track.js";
import type { Argument } from "./formal.js";
import { type Formula, not } from "./logic/formula.js";
import { type Ground, ground } from "./logic/ground.js";
import { parseFormula } from "./logic/parse.js";
import { isSatisfiable } from "./logic/sat.js";

/** The premises, and the two goals to try: the hypothesis and its negation. */
export function parseArgument(argument: Argument): { premises: Formula[]; goals: Formula[] } {
  const hypothesis = parseFormula(argument.hypothesis);
  return { premises: argument.premises.map(parseFormula), goals: [hypothesis, not(hypothesis)] };
}

/** From whether each of the two goals was proved. */
export function conclude([proved, refuted]: boolean[], choices: Choice[]): Solution {
  if (proved && refuted) return { answers: [], finding: "The premises contradict each other", fault: "inconsistent" };
  const verdict = proved ? "True" : refuted ? "False" : "Unknown";
  const answers = choices.filter(({ text }) => nameKey(text).startsWith(nameKey(verdict))).map(({ label }) => label);
  if (answers.length === 0) throw new Error(`a prover's verdict cannot be used: no option reads "${verdict}"`);
  return { answers, finding: `The hypothesis is ${verdict}` };
}

/**
 * For each goal, what cannot all be true if it is proved. One grounding serves both, since individuals of which
 * nothing is claimed never change whether formulas can be satisfied.
 */
export function refutations(argument: Argument): Ground[][] {
  const { premises, goals } = parseArgument(argument);
  const grounded = ground([...premises, ...goals.map(not)]);
  const denials = grounded.splice(premises.length);
  return denials.map((denial) => [...grounded, denial]);
}

export function solveDeduction(argument: Argument, choices: Choice[]): Solution {
  const proved = refutations(argument).map((formulas) => !isSatisfiable(formulas));
  return conclude(proved, choices);
}
