#!/usr/bin/env node
// Stands in for Prover9 2017-11A on problems about one individual: its syntax, its exit codes, and a truth table.
import { readFileSync } from "node:fs";

const input = readFileSync(0, "utf8");
const list = (name) =>
  new RegExp(`formulas\\(${name}\\)\\.\\n([^]*?)end_of_list\\.`).exec(input)[1].split(".\n").slice(0, -1);
const atoms = [];

function compile(formula) {
  const code = formula
    .replace(/all x\d+ /g, "")
    .replace(
      /\b([a-t]\w*)\(([a-t]\w*|x\d+)\)/g,
      (_, name) => `(w>>${atoms.includes(name) ? atoms.indexOf(name) : atoms.push(name) - 1}&1)`,
    )
    .replaceAll(" <-> ", " == ")
    .replaceAll(" -> ", " <= ")
    .replaceAll("-(", "!(");
  if (!/^[w\d()>&|=<! ]+$/.test(code)) process.exit(1);
  return new Function("w", `return ${code}`);
}

const premises = list("assumptions").map(compile);
const [goal] = list("goals").map(compile);
const isProved = [...Array(2 ** atoms.length).keys()].every((w) => !premises.every((premise) => premise(w)) || goal(w));
console.log(isProved ? "THEOREM PROVED" : "SEARCH FAILED");
process.exit(isProved ? 0 : 2);
