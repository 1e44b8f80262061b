import { type Choice, nameKey, type Solution } from "../track.js";
import { offeredRules } from "./catalogue.js";
import type { Fact, Pair, Rule, Study } from "./formal.js";

/** Whatever a drug does to a protein, it binds it. */
export function playsRole(fact: Fact, kind: Rule["kind"], role: Fact["role"]): boolean {
  return fact.kind === kind && (role === "binder" || fact.role === role);
}

/** Tells whether a rule holds from the first drug of a pair to the second. */
export function ruleTester(facts: Fact[]): (rule: Rule, pair: Pair) => boolean {
  const byDrug = new Map<string, Fact[]>();
  for (const fact of facts) {
    const known = byDrug.get(nameKey(fact.drug));
    if (known) known.push(fact);
    else byDrug.set(nameKey(fact.drug), [fact]);
  }
  const proteins = (drug: string, kind: Rule["kind"], role: Fact["role"]): string[] =>
    (byDrug.get(nameKey(drug)) ?? []).filter((fact) => playsRole(fact, kind, role)).map((f) => nameKey(f.protein));
  return ({ kind, roles }, [first, second]) => {
    const ofFirst = new Set(proteins(first, kind, roles[0]));
    return proteins(second, kind, roles[1]).some((protein) => ofFirst.has(protein));
  };
}

/** Tries every rule on offer against every observation. */
export function solveInduction(study: Study, choices: Choice[]): Solution {
  const links = ruleTester(study.facts);
  const holds = (rule: Rule, [a, b]: Pair): boolean => links(rule, [a, b]) || links(rule, [b, a]);
  const fitting = offeredRules(study, choices).filter(
    (rule) =>
      study.interacting.every((pair) => holds(rule, pair)) && !study.not_interacting.some((pair) => holds(rule, pair)),
  );
  return {
    answers: fitting.map(({ label }) => label),
    finding: `Rules that fit every observation: ${fitting.map(({ text }) => text).join("; ") || "none"}`,
  };
}
