// A page's `sh` and `js` blocks are run in order. What needs a network or a user's own files is in `bash` blocks.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { readRunFile } from "../../src/index.js";
import { redisServer } from "../queue/cluster.js";
import { serveAllRounder } from "../support/all-rounder.js";
import { CLI, cli } from "../support/cli.js";
import { program, tempFolder } from "../support/files.js";
import { sciencePython } from "../support/python.js";
import { serve } from "../support/servers.js";
import { blocksOf, PAGES, ROOT } from "./pages.js";

const REDIS = "redis://127.0.0.1:6379";
/** Exit code 1 is a check that did its job. */
const SHELL = `sciassay() { "${process.execPath}" "${CLI}" "$@" || [ $? = 1 ]; }; set -ex\n`;

/** An empty project that has installed the package, with every model and service on loopback. */
async function newProject() {
  const cwd = tempFolder();
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  symlinkSync(join(ROOT, "assets"), join(cwd, "assets"));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules", "sciassay"));
  const { baseUrl } = await serveAllRounder();
  const { url: deadEnd } = await serve(() => ({ status: 403, body: "" }));
  const env = { ...process.env, https_proxy: deadEnd, http_proxy: deadEnd, no_proxy: "127.0.0.1" };
  for (const name of ["OPENAI", "DEEPSEEK", "COMPAT", "VLLM", "OLLAMA", "LITELLM"]) env[`${name}_BASE_URL`] = baseUrl;
  for (const name of ["OPENAI", "DEEPSEEK", "ANTHROPIC", "GEMINI"]) env[`${name}_API_KEY`] = "key-of-the-examples";
  return { cwd, env };
}

function needFathom(t) {
  sciencePython(t);
  program(t, "bwrap");
}

test.for(PAGES.filter((page) => blocksOf(page, "sh", "js").length > 0))("the examples of %s run", async (page, t) => {
  const project = await newProject();
  for (const { language, code } of blocksOf(page, "sh", "js")) {
    if (/run (fathom|all)/.test(code)) needFathom(t);
    const script = code.includes(REDIS) ? code.replace(REDIS, (await redisServer(t)).queue) : code;
    const [file, ...args] =
      language === "sh" ? ["bash", "-c", SHELL + script] : [process.execPath, "--input-type=module", "-e", script];
    await expect(promisify(execFile)(file, args, project)).resolves.toBeDefined();
  }
});

test.for(PAGES.filter((page) => blocksOf(page, "yaml").length > 0))("the run files of %s are valid", async (page) => {
  for (const { code } of blocksOf(page, "yaml")) {
    const path = join(tempFolder(), "run.yaml");
    writeFileSync(path, code.includes("benchmark:") ? code : `benchmark: scir\n${code}`);
    expect((await readRunFile(path)).models.length).toBeGreaterThan(0);
  }
});

const RUN_FILES = readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".yaml") && name !== "slurm.yaml");

test.for(RUN_FILES)("examples/%s can be priced", async (name, t) => {
  if (name.startsWith("fathom")) needFathom(t);
  const args = ["run", `examples/${name}`, "--model", "openai/gpt-5-mini", "--limit", 2, "--dry-run", "--json"];
  const { code, json, stderr } = await cli(args, await newProject());
  expect(code, stderr).toBe(0);
  expect(json.cells.length).toBeGreaterThan(1);
  for (const { usage } of json.cells) expect(usage.costUsd).toBeGreaterThan(0);
});
