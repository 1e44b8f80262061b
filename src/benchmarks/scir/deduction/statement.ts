import { type Formula, FormulaError } from "./logic/formula.js";
import { parseFormula } from "./logic/parse.js";
import { PROPERTIES, type Property, symbolOf } from "./vocabulary.js";

/** The one individual that generated tasks speak of. */
export const INDIVIDUAL = "Q";

export interface Literal extends Property {
  positive: boolean;
}

/** Whatever meets all the conditions has one of the outcomes. With no conditions, it is a fact about the individual. */
export interface Statement {
  conditions: Literal[];
  outcomes: Literal[];
}

export function opposite({ kind, name, positive }: Literal): Literal {
  return { kind, name, positive: !positive };
}

export function literalsOf({ conditions, outcomes }: Statement): Literal[] {
  return [...conditions, ...outcomes];
}

export function mapLiterals({ conditions, outcomes }: Statement, change: (literal: Literal) => Literal): Statement {
  return { conditions: conditions.map(change), outcomes: outcomes.map(change) };
}

export function toFormula({ conditions, outcomes }: Statement): string {
  const term = conditions.length > 0 ? "x" : INDIVIDUAL;
  const write = ({ name, positive }: Literal): string => `${positive ? "" : "-"}${symbolOf(name)}(${term})`;
  const outcome = outcomes.map(write).join(" | ");
  return conditions.length > 0 ? `all x (${conditions.map(write).join(" & ")} -> ${outcome})` : outcome;
}

function toLiterals(formula: Formula, joinedBy: "and" | "or"): Literal[] {
  return (formula.op === joinedBy ? formula.parts : [formula]).map((part) => {
    const atom = part.op === "not" ? part.body : part;
    const property = atom.op === "atom" ? PROPERTIES.get(atom.predicate) : undefined;
    if (!property) throw new FormulaError("a premise is not one that the generator writes");
    return { kind: property.kind, name: property.name, positive: part.op !== "not" };
  });
}

/** The inverse of `toFormula`. */
export function toStatement(text: string): Statement {
  const formula = parseFormula(text);
  if (formula.op !== "all" || formula.body.op !== "implies") {
    return { conditions: [], outcomes: toLiterals(formula, "or") };
  }
  return { conditions: toLiterals(formula.body.left, "and"), outcomes: toLiterals(formula.body.right, "or") };
}
