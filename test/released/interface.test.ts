import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { BENCHMARK_NAMES } from "../../src/benchmarks/index.js";
import { COMMANDS } from "../../src/cli/commands.js";
import * as library from "../../src/index.js";
import { serveAllRounder } from "../support/all-rounder.js";
import { cli } from "../support/cli.js";
import { commandFor } from "../support/commands.js";
import { tempFolder } from "../support/files.js";
import { copyOfStore } from "./stores.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const pinned = (kind) =>
  readFileSync(here(`interface/${kind}.txt`), "utf8")
    .split("\n")
    .filter(Boolean);

/** `vitest --update` adds new names to the file, and can never take one out. */
async function expectKept(kind, names) {
  expect(pinned(kind).filter((name) => !names.includes(name))).toEqual([]);
  await expect(`${[...new Set(names)].sort().join("\n")}\n`).toMatchFileSnapshot(`interface/${kind}.txt`);
}

function flagsOf(command, path) {
  const flags = command.options.flatMap(({ long, argChoices = [] }) => [
    `${path} ${long}`,
    ...argChoices.map((choice) => `${path} ${long} ${choice}`),
  ]);
  return [path, ...flags, ...command.commands.flatMap((child) => flagsOf(child, `${path} ${child.name()}`))];
}

/** Keys of these are a user's or a benchmark's data, and not fields. */
const OPEN_ENDED = /^(notes|breakdowns|groups|data|attempt|facts|blocks|exhibits|transcript\[\]\.(request|reply))$/;

function fieldsOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((element) => fieldsOf(element, `${path}[]`));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const field = `${path}.${key}`;
    const isOpen = [key, field.split(".").slice(-2).join(".")].some((name) => OPEN_ENDED.test(name));
    // Every metric has the same fields.
    if (key === "metrics")
      return Object.entries(child).flatMap(([name, one]) => [`${field}.${name}`, ...fieldsOf(one, `${field}.*`)]);
    return [field, ...(isOpen ? [] : fieldsOf(child, field))];
  });
}

test("the library keeps its functions and classes", () => expectKept("exports", Object.keys(library)));

test("the library keeps its types", () => {
  const from = JSON.stringify(here("../../dist/index.js"));
  const folder = tempFolder({ "uses.mts": `export type { ${pinned("types").join(", ")} } from ${from};` });
  const flags = ["--noEmit", "--skipLibCheck", "--module", "nodenext", "--ignoreConfig"];
  const tsc = [here("../../node_modules/typescript/bin/tsc"), ...flags, join(folder, "uses.mts")];
  expect(execFileSync(process.execPath, tsc, { encoding: "utf8" })).toBe("");
});

test("the commands keep their flags", async () => {
  const invocations = [
    ...Object.keys(COMMANDS).map((name) => [name]),
    ...[...BENCHMARK_NAMES, "all"].map((name) => ["run", name]),
    ...BENCHMARK_NAMES.map((name) => ["data", "pull", name]),
  ];
  const names = [];
  for (const [name, ...args] of invocations) {
    const command = await commandFor([name, ...args]);
    names.push(...flagsOf(command, name === "run" ? [name, ...args].join(" ") : name));
  }
  await expectKept("flags", names);
});

test("--json keeps its fields", async () => {
  await serveAllRounder();
  const store = ["--store", copyOfStore("format-1")];
  const cwd = tempFolder({
    "text.txt": "Wicks may limit the flow.",
    "references.txt": "Okafor, A. (2012). Capillary limits of sintered copper wicks. Thermal Letters, 3, 1-9.",
  });
  const commands = {
    ...Object.fromEntries(BENCHMARK_NAMES.map((name) => [`show ${name}`, ["show", name, ...store]])),
    runs: ["runs", ...store],
    sample: ["show", "sciconv", 1, ...store],
    compare: ["compare", "scir", ...store],
    audit: ["audit", "sciconv", ...store],
    doctor: ["doctor", "scir", ...store],
    "dry run": ["run", "scir", "--tier", "e4d1", "--model", "baseline/exact", "--limit", 1, "--dry-run", ...store],
    "cite parse": ["cite", "parse", "references.txt"],
    "cite check": ["cite", "check", "references.txt", "--sources", "crossref", ...store],
    certainty: ["scifact", "certainty", "text.txt"],
  };
  const names = [];
  for (const [label, args] of Object.entries(commands)) {
    names.push(...fieldsOf((await cli([...args, "--json"], { cwd })).json, `${label}: `));
  }
  await expectKept("fields", names);
});
