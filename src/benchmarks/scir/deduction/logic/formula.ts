import { nameKey } from "../../track.js";

export interface Atom {
  op: "atom";
  predicate: string;
  terms: string[];
}

/** First-order logic without functions or equality. A term is a variable where a quantifier binds it. */
export type Formula =
  | Atom
  | { op: "not"; body: Formula }
  | { op: "and" | "or"; parts: Formula[] }
  | { op: "implies" | "iff"; left: Formula; right: Formula }
  | { op: "all" | "exists"; variable: string; body: Formula };

/** A formula that cannot be read or used, in words that tell its author what to change. */
export class FormulaError extends Error {
  override readonly name = "FormulaError";
}

export function not(body: Formula): Formula {
  return { op: "not", body };
}

export function atomKey({ predicate, terms }: Atom): string {
  return `${nameKey(predicate)}(${terms.join()})`;
}

/** Gives each distinct name a number, from 1. */
export function numbering(): (name: string) => number {
  const numbers = new Map<string, number>();
  return (name) => {
    if (!numbers.has(name)) numbers.set(name, numbers.size + 1);
    return numbers.get(name) as number;
  };
}
