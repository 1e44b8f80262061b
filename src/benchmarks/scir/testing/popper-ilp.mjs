#!/usr/bin/env node
// Stands in for Popper: reads its three files, tries each clause of two literals, and prints in its format.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const read = (name) => readFileSync(join(process.argv[2], name), "utf8");
const facts = [...read("bk.pl").matchAll(/^([a-z]\w*)\(([a-z]\w*),([a-z]\w*)\)\.$/gm)].map((match) => match.slice(1));
const examples = (sign) => [
  ...read("exs.pl").matchAll(new RegExp(`^${sign}\\(interacts\\((\\w+),(\\w+)\\)\\)\\.$`, "gm")),
];
const predicates = [...read("bias.pl").matchAll(/^body_pred\((\w+),2\)\.$/gm)].map((match) => match[1]);
if (facts.length !== read("bk.pl").trim().split("\n").length) process.exit(1);

const proteins = (predicate, drug) => facts.filter(([p, d]) => p === predicate && d === drug).map((fact) => fact[2]);
const covers = ([p, q], [, a, b]) => proteins(p, a).some((protein) => proteins(q, b).includes(protein));
const clauses = predicates
  .flatMap((p) => predicates.map((q) => [p, q]))
  .filter((clause) => !examples("neg").some((example) => covers(clause, example)));
const programs = [...clauses.map((clause) => [clause]), ...clauses.flatMap((a) => clauses.map((b) => [a, b]))];
const found = programs.find((each) =>
  examples("pos").every((example) => each.some((clause) => covers(clause, example))),
);

const print = process.env.POPPER_VERSION === "5" ? console.error : console.log;
if (!found) print("NO SOLUTION");
else {
  print(
    `********** SOLUTION **********\nPrecision:1.00 Recall:1.00 TP:${examples("pos").length} FN:0 TN:${examples("neg").length} FP:0 Size:${3 * found.length}`,
  );
  for (const [p, q] of found) print(`interacts(V0,V1):- ${q}(V1,V2),${p}(V0,V2).`);
  print("*".repeat(30));
}
