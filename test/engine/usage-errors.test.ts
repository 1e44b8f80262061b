import { join } from "node:path";
import { expect, test } from "vitest";
import { readRunFile } from "../../src/index.js";
import { cli } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { SUMS, sumsSetting } from "../support/sums-model.js";

test.for([
  [["--limt", 3], /unknown option '--limt'.*--limit/s],
  [["--limit", "2.5"], /--limit.*whole number/],
  [["--max-cost", "1,5"], /--max-cost.*number such as/],
  [["--turns", 0], /--turns: "0" is not valid/],
  [["--model", "gpt-5"], /provider\/model/],
  [["--model", "baseline/psychic"], /baseline\/exact/],
  [["--model", "deepseek/deepseek-chat"], /DEEPSEEK_API_KEY/],
  [["--data", "absent.json"], /absent.json: no such file/],
  [["--preset", "paper"], /has no "paper"/],
])("%j is exit 2 before any call, with the cause and no stack trace", async ([flags, cause]) => {
  const { args, calls } = await sumsSetting();
  const { code, stdout, stderr } = await cli(args(...flags), { cwd: tempFolder() });
  expect([code, stdout, calls.length]).toEqual([2, "", 0]);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.for([
  ["model: compat/m\nlimt: 3", /line 3: unknown key "limt"/],
  ["models:\n  - name: compat/m\n    api_key: abc", /line 4: unknown key "api_key"/],
  ["model: compat/m\nmax-cost: lots", /line 3: maxCost: expected number/],
  ["model: compat/m\noptions:\n  turns: [1, none]", /line 4: turns: "none" is not valid/],
  ["model: compat/m\njudge:\n  name: compat/j\n  temperature: hot", /line 5: .*temperature: expected number/],
  ["model: [compat/m\nlimit: 3", /line 3: not valid YAML/],
  ["limit: 3\nlimit: 4", /line 3: not valid YAML/],
  ["options: &self\n  turns: *self", /nested deeper/],
])("a run file with %j names the line and the cause", async ([text, cause]) => {
  const path = join(tempFolder({ "run.yaml": `benchmark: ${SUMS}\n${text}\n` }), "run.yaml");
  await expect(readRunFile(path)).rejects.toThrow(cause);
});

test("a run file and .env, as Windows saves them, give each model its address, key and settings", async () => {
  const { baseUrl, calls } = await sumsSetting();
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const cwd = tempFolder({
    ".env": windows('My keys\n\n  export LAB_KEY = "lab-key-12345"  # the lab\n'),
    "study/ask.txt": "Add {a} and {b}.",
    "study/run.yaml": windows(`Benchmark: ${SUMS}
models:
  - name: compat/m
    base_url: ${baseUrl}
    api-key-env: LAB_KEY
    topP: 0.5
    temperature: 1
turns: [1, 2]
limit: 50
promptFiles: { question: ask.txt }
`),
  });
  const { code, json } = await cli(["run", "study/run.yaml", "--limit", 2, "--temperature", 0.25, "--json"], { cwd });
  expect(code).toBe(0);
  expect(json.cells.map(({ options, counts }) => [options.turns, counts.scored])).toEqual([
    [1, 2],
    [2, 2],
  ]);
  expect(calls[0]).toMatchObject({
    headers: { authorization: "Bearer lab-key-12345" },
    body: { top_p: 0.5, temperature: 0.25 },
  });
  expect(calls[0].prompt).toMatch(/^Add/);
});

test("a model's text cannot drive the terminal", async () => {
  const { run, store } = await sumsSetting(() => "\u001b[2Jcleared");
  await run({ limit: 1 });
  const { stdout } = await cli(["show", "latest", 1, "--store", store]);
  expect(stdout).toContain("\\x1b[2Jcleared");
});

test("a usage error from a benchmark that imports its own copy of the package is one", async () => {
  const library = new URL("../../dist/index.js", import.meta.url);
  const cwd = tempFolder({
    "own.mjs": `import { defineBenchmark, UsageError } from "${library}";
      const items = () => { throw new UsageError("cases.csv: the column x is missing"); };
      export default defineBenchmark({ name: "own", items, attempt() {}, score() {}, metrics: () => [] });`,
  });
  const { code, stderr } = await cli(["run", "own.mjs", "--model", "openai/gpt-5-mini", "--dry-run"], { cwd });
  expect([code, stderr]).toEqual([2, "error: cases.csv: the column x is missing\n"]);
});
