import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { serve } from "../support/servers.js";
import { sumsSetting } from "../support/sums-model.js";

/** Reading any of these inputs whole would exhaust so small a heap. */
const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=128" };
const MODEL = ["--model", "compat/m", "--base-url", "http://127.0.0.1:9/v1", "--dry-run"];

const READERS = [
  ["run.yaml", ["run", "run.yaml"]],
  [".env", ["runs"]],
  ["tasks.json", ["run", "scir", "--data", "tasks.json", ...MODEL]],
  ["cases.json", ["run", "sciconv", "--mode", "disambiguation", "--data", "cases.json", ...MODEL]],
  ["qa.json", ["run", "fathom", "--setting", "recognition", "--data", "qa.json", ...MODEL]],
  ["concepts.csv", ["run", "scifact", "--data", "concepts.csv", ...MODEL]],
  ["prompt.txt", ["run", "scifact", "--prompt-file", "paragraph=prompt.txt", ...MODEL]],
  ["references.txt", ["cite", "parse", "references.txt"]],
  ["paper.pdf", ["cite", "parse", "paper.pdf"]],
  ["sentences.txt", ["scifact", "certainty", "sentences.txt"]],
];

test.for(READERS)("%s of 20 GB is refused by its size", async ([name, args]) => {
  const cwd = tempFolder({ [name]: "" });
  truncateSync(join(cwd, name), 20e9);
  const { code, stderr } = await cli(args, { cwd, env: SMALL_HEAP });
  expect([code, stderr]).toEqual([2, expect.stringMatching(new RegExp(`${name}.*limit`))]);
});

test.for(READERS.filter(([name]) => /json|yaml/.test(name)))(
  "%s nested 60,000 deep is refused",
  async ([name, args]) => {
    const cwd = tempFolder({ [name]: "[".repeat(60_000) + "]".repeat(60_000) });
    const { code, stderr } = await cli(args, { cwd, env: SMALL_HEAP });
    expect([code, stderr]).toEqual([2, expect.stringMatching(new RegExp(`${name}.*nested deeper than the limit`))]);
  },
);

test("a run file whose aliases multiply a billion times is refused", async () => {
  const levels = Array.from({ length: 9 }, (_, at) => `l${at + 1}: &l${at + 1} [${`*l${at}, `.repeat(10)}]`);
  const cwd = tempFolder({ "run.yaml": ["benchmark: scir", "l0: &l0 x", ...levels].join("\n") });
  const { code, stderr } = await cli(["run", "run.yaml"], { cwd, env: SMALL_HEAP });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/run.yaml.*alias/)]);
});

test("a reply that never ends fails its sample, and is not asked for again", async () => {
  const megabyte = "x".repeat(2 ** 20);
  const { url, requests } = await serve((_, response) => {
    const pour = () => {
      while (response.write(megabyte));
    };
    response.writeHead(200, { "content-type": "application/json" }).on("drain", pour);
    pour();
  });
  const { args } = await sumsSetting();
  const { code, json, stderr } = await cli(args("--base-url", url, "--limit", 1, "--json"), { env: SMALL_HEAP });
  expect([code, json.cells[0].counts.failed, requests.length]).toEqual([3, 1, 1]);
  expect(JSON.stringify(json) + stderr).toMatch(/limit of \d+ MB/);
});
