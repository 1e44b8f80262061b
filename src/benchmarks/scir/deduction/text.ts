import type { Argument } from "./formal.js";
import { INDIVIDUAL, type Literal, type Statement, toStatement } from "./statement.js";

export const INTRODUCTION =
  `These findings concern cell populations in the embryo of a fictional organism, among them population ${INDIVIDUAL}. ` +
  "Take them as true without exception, use classical logic, and assume nothing else from biology. " +
  'The word "or" allows both.';

const VERBS: Record<Literal["kind"], [affirmed: string, denied: string]> = {
  gene: ["expresses", "does not express"],
  fate: ["gives rise to", "does not give rise to"],
  place: ["migrates to the", "does not migrate to the"],
  signal: ["responds to", "does not respond to"],
};

function phrase({ kind, name, positive }: Literal): string {
  return `${VERBS[kind][positive ? 0 : 1]} ${name}`;
}

export function plainSentence({ conditions, outcomes }: Statement): string {
  const outcome = outcomes.map(phrase).join(", or it ");
  if (conditions.length === 0) return `Population ${INDIVIDUAL} ${outcome}.`;
  return `If a population ${conditions.map(phrase).join(" and ")}, then it ${outcome}.`;
}

export function listPremises(statements: Statement[]): string {
  return ["Premises:", ...statements.map(plainSentence)].join("\n- ");
}

export function deductionQuestion({ hypothesis }: Argument): string {
  return (
    "Is the hypothesis True (it follows), False (its negation follows) or Unknown (neither follows)?\n" +
    `Hypothesis: ${plainSentence(toStatement(hypothesis))}`
  );
}
