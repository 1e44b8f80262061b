// The engine's overhead. CPU times are medians of three rounds, in which we and the yardstick take turns.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  measureNode,
  median,
  promptsOf,
  ratioRow,
  runArguments,
  supportFile,
  withModelServer,
  writeTasks,
} from "../support/harness.mjs";

const SAMPLES = 5000;
const CONCURRENCY = 64;
const DELAY_MS = 200;
const IDEAL_SECONDS = (SAMPLES / CONCURRENCY) * (DELAY_MS / 1000);

async function measure({ folder, baseUrl, calls }, { tasks, files }) {
  const run = (store, samples = SAMPLES, delayMs = 0) =>
    measureNode(
      runArguments({ samples, data: files[samples], baseUrl: baseUrl(delayMs), store: join(folder, tasks, store) }),
    );
  const prompts = join(folder, "prompts.json");
  const rounds = [];
  for (const store of ["a", "b", "c"]) {
    const first = await run(store);
    writeFileSync(prompts, JSON.stringify(await promptsOf(join(folder, tasks, store))));
    const loop = await measureNode([supportFile("sdk-loop.mjs"), baseUrl(0), prompts, CONCURRENCY]);
    const made = await calls();
    const again = await run(store);
    if ((await calls()) !== made) throw new Error("A finished run made a call.");
    rounds.push({ first, loop, again });
  }
  const typical = (which, figure) => median(rounds.map((round) => round[which][figure]));
  const waiting = await run("waiting", SAMPLES, DELAY_MS);
  const large = await run("large", 10 * SAMPLES);
  const cpu = typical("first", "cpu");
  const rows = [
    ["5,000 samples: CPU time against a bare `generateText` loop", cpu, typical("loop", "cpu"), "s", 0.75],
    ["5,000 samples, 200 ms replies: wall time against the ideal", waiting.wall, IDEAL_SECONDS, "s", 1.15],
    ["50,000 samples against 5,000: wall time", large.wall, typical("first", "wall"), "s", 11],
    ["50,000 samples against 5,000: peak memory", large.megabytes, typical("first", "megabytes"), "MB", 1.5],
    ["A finished run again, with no call: CPU time against the first", typical("again", "cpu"), cpu, "s", 1 / 3],
  ];
  return rows.map(([work, ours, theirs, unit, limit]) => ratioRow(`${work} (${tasks})`, { ours, theirs, unit, limit }));
}

export default () =>
  withModelServer(async (server) => {
    const files = {};
    for (const samples of [SAMPLES, 10 * SAMPLES]) files[samples] = await writeTasks(server.folder, samples);
    return [
      ...(await measure(server, { tasks: "task file", files })),
      ...(await measure(server, { tasks: "generated", files: {} })),
    ];
  });
