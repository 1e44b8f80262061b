import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/io/paths.js";
import { needRuntime, tinyModel } from "../../src/models/local/testing/models.js";
import { cli } from "../support/cli.js";
import { program, tempFolder } from "../support/files.js";
import { cacheWithRuntime, serveHub } from "../support/hub.js";
import { serveModel } from "../support/servers.js";
import { SUMS } from "../support/sums-model.js";

/** Names that never resolve, so that even a leak from the namespace would reach nobody. */
const NOWHERE = {
  ...{ HF_ENDPOINT: "http://hub.invalid", npm_config_registry: "http://registry.invalid" },
  ...{ NO_PROXY: "*", no_proxy: "*", npm_config_noproxy: "registry.invalid" },
};

/** The built command line, in a network namespace that has only loopback. */
function offline(test, args, { cwd, env }) {
  const command = ["--dev-bind", "/", "/", "--unshare-net", process.execPath, packagePath("dist/cli/main.js"), ...args];
  const options = { cwd, env: { ...process.env, ...env, ...NOWHERE }, encoding: "utf8" };
  return spawnSync(program(test, "bwrap"), command, options);
}

test("after prepare, a run needs no network, and a copy of its store is scored elsewhere", async (test) => {
  await needRuntime(test);
  const weights = Object.entries(tinyModel({ seed: 1 })).map(([name, content]) => [`tuned/${name}`, content]);
  const cwd = tempFolder({
    ...Object.fromEntries(weights),
    "run.yaml": `{ benchmark: ${SUMS}, models: [local/lab/tiny, local/./tuned], judge: openai/gpt-4o, judged: true, limit: 3, maxTokens: 4 }`,
  });
  const hub = await serveHub({ "lab/tiny": tinyModel() });
  const env = { SCIASSAY_CACHE: cacheWithRuntime(), HF_ENDPOINT: hub.url };
  const prepared = await cli(["prepare", "run.yaml", "--json"], { cwd, env });
  expect(prepared.json).toMatchObject({ models: ["local/lab/tiny", expect.stringMatching(/tuned$/)] });
  expect(prepared.json.remoteModels).toEqual(["openai/gpt-4o"]);
  expect(existsSync(join(cwd, ".sciassay"))).toBe(false);

  const attempted = offline(test, ["run", "run.yaml", "--no-score"], { cwd, env });
  expect(attempted).toMatchObject({ status: 0, stderr: expect.stringContaining("The attempts are stored") });

  const store = tempFolder();
  cpSync(join(cwd, ".sciassay"), store, { recursive: true });
  rmSync(cwd, { recursive: true });
  const judge = await serveModel(() => '{"right": true}');
  const args = ["score", "latest", "--store", store, "--judge", "compat/j", "--base-url", judge.baseUrl, "--json"];
  const { json } = await cli(args, { env: { SCIASSAY_CACHE: tempFolder(), HF_ENDPOINT: hub.url } });
  expect(json.cells.map(({ counts, metrics }) => [counts.scored, metrics.accuracy.value])).toEqual([
    [3, 1],
    [3, 1],
  ]);
});

test("prepare pulls the released data that a run file names", async (test) => {
  const cwd = tempFolder({ "run.yaml": "{ benchmark: scir, data: released, model: baseline/random }" });
  await cli(["scir", "generate", "--tier", "e4d1", "--n", 2, "--out", "tasks.json"], { cwd });
  const files = { "deduction/tasks/main/tasks_e4d1_n2.json": readFileSync(join(cwd, "tasks.json")) };
  const hub = await serveHub({ "sci-reason/scir": files });
  const env = { SCIASSAY_CACHE: tempFolder(), HF_ENDPOINT: hub.url };
  expect(await cli(["prepare", "run.yaml"], { cwd, env })).toMatchObject({ code: 0 });
  const { stdout } = offline(test, ["run", "run.yaml", "--json"], { cwd, env });
  expect(JSON.parse(stdout).cells[0].counts.scored).toBe(2);
});

test("with no network, a run names what is missing, without trying again", (test) => {
  const cwd = tempFolder(tinyModel());
  const env = { SCIASSAY_CACHE: tempFolder(), npm_config_cache: tempFolder() };
  for (const [model, missing] of [
    ["local/lab/tiny", "lab/tiny"],
    ["local/.", "llama.cpp"],
  ]) {
    const { status, stderr } = offline(test, ["run", SUMS, "--model", model], { cwd, env });
    expect(stderr).toMatch(new RegExp(`error: .*${missing}: there is no network.*sciassay prepare`));
    expect(stderr).not.toContain("Trying again");
    expect(status).toBe(2);
  }
});
