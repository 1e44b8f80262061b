// Prints the CPU seconds in which each harness sends the same prompts, scores the replies and stores the results.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { median, promptsOf, runArguments, withModelServer, writeTasks } from "./harness.mjs";

const SAMPLES = 1000;
const CONCURRENCY = 64;
const ANSWER = "<answer>True</answer>";
const peers = process.argv[2];

const INSPECT_TASK = `
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import includes

@task
def bench():
    return Task(dataset=json_dataset("samples.json"), scorer=includes())
`;

const QUIET = {
  PROMPTFOO_DISABLE_TELEMETRY: "1",
  PROMPTFOO_DISABLE_UPDATE: "1",
  PROMPTFOO_DISABLE_SHARING: "1",
  PROMPTFOO_DISABLE_REMOTE_GENERATION: "1",
};

await withModelServer(async ({ folder, baseUrl, calls }) => {
  const write = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value));

  /** Through the shell's `time`, which counts child processes too. */
  async function cpuOf(command, settings = {}) {
    const before = await calls();
    const script = 'TIMEFORMAT="%U %S"; time "$@" >/dev/null';
    const env = { PATH: process.env.PATH, HOME: folder, ...QUIET, ...settings };
    const { stderr } = await promisify(execFile)("bash", ["-c", script, "-", ...command.map(String)], {
      cwd: folder,
      env,
    });
    if ((await calls()) - before !== SAMPLES) throw new Error(`${command.join(" ")} did not make one call a sample.`);
    const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
    return user + system;
  }

  function promptfoo(prompts, round) {
    write("promptfooconfig.json", {
      prompts: ["{{text}}"],
      providers: [{ id: "openai:chat:m", config: { apiBaseUrl: baseUrl(0), apiKey: "none" } }],
      defaultTest: { assert: [{ type: "contains", value: ANSWER }] },
      tests: prompts.map((text) => ({ vars: { text } })),
    });
    const node = join(peers, `node_modules/node-linux-${process.arch}/bin/node`);
    const flags = ["--max-concurrency", CONCURRENCY, "--no-table", "--no-progress-bar"];
    const settings = { PROMPTFOO_CONFIG_DIR: join(folder, `promptfoo-${round}`) };
    return cpuOf([node, join(peers, "node_modules/.bin/promptfoo"), "eval", ...flags], settings);
  }

  function inspect(prompts) {
    writeFileSync(join(folder, "task.py"), INSPECT_TASK);
    write(
      "samples.json",
      prompts.map((input) => ({ input, target: ANSWER })),
    );
    const flags = ["--model", "openai-api/bench/m", "--max-connections", CONCURRENCY, "--display", "none"];
    const settings = { BENCH_BASE_URL: baseUrl(0), BENCH_API_KEY: "none" };
    return cpuOf([join(peers, "venv/bin/inspect"), "eval", "task.py", ...flags], settings);
  }

  const times = { file: [], generated: [], promptfoo: [], inspect: [] };
  const file = await writeTasks(folder, SAMPLES);
  const ours = (store, data) =>
    cpuOf([process.execPath, ...runArguments({ samples: SAMPLES, data, baseUrl: baseUrl(0), store })]);
  for (const round of [1, 2, 3]) {
    const store = join(folder, `store-${round}`);
    times.file.push(await ours(store, file));
    times.generated.push(await ours(`${store}-generated`));
    const prompts = await promptsOf(store);
    times.promptfoo.push(await promptfoo(prompts, round));
    times.inspect.push(await inspect(prompts));
  }
  console.log(JSON.stringify(Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]))));
});
