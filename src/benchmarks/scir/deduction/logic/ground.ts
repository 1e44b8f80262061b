import { nameKey, stepCounter } from "../../track.js";
import { type Atom, atomKey, type Formula, FormulaError, numbering } from "./formula.js";

const MAX_GROUND_SIZE = 200_000;

/** Negation stands only on atoms, and existential variables have become individuals. Other variables start with `?`. */
export type Normal =
  | { op: "literal"; atom: Atom; positive: boolean }
  | { op: "and" | "or"; parts: Normal[] }
  | { op: "all"; variable: string; body: Normal };

/** A number is a propositional variable, or below zero its negation. */
export type Ground = number | { op: "and" | "or"; parts: Ground[] };

type Bindings = ReadonlyMap<string, string>;

function termsOf(formula: Normal, terms = new Set<string>()): Set<string> {
  if (formula.op === "literal") for (const term of formula.atom.terms) terms.add(term);
  else if (formula.op === "all") termsOf(formula.body, terms);
  else for (const part of formula.parts) termsOf(part, terms);
  return terms;
}

/** One normaliser must serve all the formulas of a problem, so that the names it makes up stay apart. */
export function normaliser(): (formula: Formula) => Normal {
  const step = stepCounter(MAX_GROUND_SIZE);
  let madeUp = 0;

  function quantified(formula: Extract<Formula, { variable: string }>, positive: boolean, bound: Bindings): Normal {
    const universal = (formula.op === "all") === positive;
    const variable = `${universal ? "?" : "!"}${++madeUp}`;
    const body = normal(formula.body, positive, new Map(bound).set(formula.variable, variable));
    if (universal) return { op: "all", variable, body };
    // Such a witness is a function of the outer variable, and no finite grounding is sure to settle the problem.
    const outer = [...bound.values()].filter((name) => name.startsWith("?"));
    if ([...termsOf(body)].some((term) => outer.includes(term))) {
      throw new FormulaError("an existential claim that depends on a universally quantified variable is not supported");
    }
    return body;
  }

  function normal(formula: Formula, positive: boolean, bound: Bindings): Normal {
    step();
    const join = (op: "and" | "or", parts: Normal[]): Normal => ({
      op: (op === "and") === positive ? "and" : "or",
      parts,
    });
    const implies = (left: Formula, right: Formula): Normal =>
      join("or", [normal(left, !positive, bound), normal(right, positive, bound)]);
    switch (formula.op) {
      case "atom": {
        const terms = formula.terms.map((term) => bound.get(term) ?? nameKey(term));
        return { op: "literal", atom: { ...formula, terms }, positive };
      }
      case "not":
        return normal(formula.body, !positive, bound);
      case "and":
      case "or":
        return join(
          formula.op,
          formula.parts.map((part) => normal(part, positive, bound)),
        );
      case "implies":
        return implies(formula.left, formula.right);
      case "iff":
        return join("and", [implies(formula.left, formula.right), implies(formula.right, formula.left)]);
      default:
        return quantified(formula, positive, bound);
    }
  }

  return (formula) => normal(formula, true, new Map());
}

/** Propositional formulas that can all be true exactly when the given ones can. */
export function ground(formulas: Formula[]): Ground[] {
  const normals = formulas.map(normaliser());
  const named = [...termsOf({ op: "and", parts: normals })].filter((term) => !term.startsWith("?"));
  const individuals = named.length > 0 ? named : ["!0"];
  const numberOf = numbering();
  const step = stepCounter(MAX_GROUND_SIZE);

  function expand(formula: Normal, bound: Bindings): Ground {
    step();
    if (formula.op === "literal") {
      const terms = formula.atom.terms.map((term) => bound.get(term) ?? term);
      return numberOf(atomKey({ ...formula.atom, terms })) * (formula.positive ? 1 : -1);
    }
    if (formula.op !== "all") return { op: formula.op, parts: formula.parts.map((part) => expand(part, bound)) };
    const parts = individuals.map((name) => expand(formula.body, new Map(bound).set(formula.variable, name)));
    return { op: "and", parts };
  }

  return normals.map((formula) => expand(formula, new Map()));
}
