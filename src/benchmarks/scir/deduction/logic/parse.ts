import { memoised } from "../../memo.js";
import { type Formula, FormulaError, not } from "./formula.js";

const MAX_TOKENS = 400;
/** A task's premises are read once to certify it and again to word it. */
const FORMULAS_KEPT = 128;
const TOKEN = /<->|<=>|->|=>|&&|\|\||[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*|\S/gu;
const NAME = /^_*[\p{L}\p{N}]/u;

const SPELLINGS = {
  "<->": "<=> ↔ ⇔",
  "->": "=> → ⇒",
  "&": "&& ∧ and",
  "|": "|| ∨ or",
  "-": "~ ! ¬ not",
  all: "∀ forall",
  exists: "∃",
  "(": "[",
  ")": "]",
};
const CANONICAL = new Map(
  Object.entries(SPELLINGS).flatMap(([token, others]) => others.split(" ").map((other) => [other, token] as const)),
);

class Parser {
  #at = 0;
  readonly #bound: string[] = [];

  constructor(readonly tokens: string[]) {}

  #take(token: string): boolean {
    if (this.tokens[this.#at] !== token) return false;
    this.#at++;
    return true;
  }

  #unexpected(wanted: string): FormulaError {
    const found = this.tokens[this.#at];
    return new FormulaError(`expected ${wanted}, found ${found === undefined ? "the end" : `"${found}"`}`);
  }

  #name(): string {
    const token = this.tokens[this.#at];
    if (token === undefined || !NAME.test(token)) throw this.#unexpected("a name");
    this.#at++;
    return token;
  }

  whole(): Formula {
    const formula = this.#implication();
    this.#take(".");
    if (this.#at < this.tokens.length) throw this.#unexpected("the end");
    return formula;
  }

  #implication(): Formula {
    const left = this.#joined("or", "|", () => this.#joined("and", "&", () => this.#unary()));
    if (this.#take("->")) return { op: "implies", left, right: this.#implication() };
    return this.#take("<->") ? { op: "iff", left, right: this.#implication() } : left;
  }

  #joined(op: "and" | "or", token: string, part: () => Formula): Formula {
    const parts = [part()];
    while (this.#take(token)) parts.push(part());
    return parts.length > 1 ? { op, parts } : (parts[0] as Formula);
  }

  #unary(): Formula {
    if (this.#take("-")) return not(this.#unary());
    if (this.#take("all")) return this.#quantified("all");
    if (this.#take("exists")) return this.#quantified("exists");
    if (!this.#take("(")) return this.#atom();
    const inner = this.#implication();
    if (!this.#take(")")) throw this.#unexpected('")"');
    return inner;
  }

  /** A quantifier covers the brackets that follow it or, where there are none, the rest of the formula. */
  #quantified(op: "all" | "exists"): Formula {
    const variable = this.#name();
    const dotted = this.#take(".") || this.#take(":") || this.#take(",");
    const narrow = !dotted && ["(", "all", "exists"].includes(this.tokens[this.#at] ?? "");
    this.#bound.push(variable);
    const body = narrow ? this.#unary() : this.#implication();
    this.#bound.pop();
    return { op, variable, body };
  }

  #atom(): Formula {
    const predicate = this.#name();
    const terms: string[] = [];
    if (this.#take("(")) {
      do terms.push(this.#term());
      while (this.#take(","));
      if (!this.#take(")")) throw this.#unexpected('")" (functions are not supported)');
    }
    return { op: "atom", predicate, terms };
  }

  /** Provers disagree on whether a free x is a variable or an individual, so the author is asked. */
  #term(): string {
    const term = this.#name();
    if (/^[xyz]$/.test(term) && !this.#bound.includes(term)) {
      throw new FormulaError(`${term} is not bound: write all ${term} (...) around the whole formula`);
    }
    return term;
  }
}

/** Reads Prover9's notation, or the usual symbols. Throws a `FormulaError`. */
export const parseFormula = memoised(FORMULAS_KEPT, (text: string): Formula => {
  const tokens = text.match(TOKEN) ?? [];
  if (tokens.length > MAX_TOKENS) throw new FormulaError(`longer than the limit of ${MAX_TOKENS} symbols`);
  return new Parser(tokens.map((token) => CANONICAL.get(token) ?? token)).whole();
});
