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
} from "../support/harness.mjs";

const SAMPLES = 5000;
const CONCURRENCY = 64;
const DELAY_MS = 200;

export default () =>
  withModelServer(async ({ folder, baseUrl, calls }) => {
    const run = (store, samples = SAMPLES, delayMs = 0) =>
      measureNode(runArguments({ samples, baseUrl: baseUrl(delayMs), store: join(folder, store) }));
    const prompts = join(folder, "prompts.json");
    const rounds = [];
    for (const store of ["a", "b", "c"]) {
      const first = await run(store);
      writeFileSync(prompts, JSON.stringify(await promptsOf(join(folder, store))));
      const loop = await measureNode([supportFile("sdk-loop.mjs"), baseUrl(0), prompts, CONCURRENCY]);
      const made = await calls();
      const again = await run(store);
      if ((await calls()) !== made) throw new Error("A finished run made a call.");
      rounds.push({ first, loop, again });
    }
    const typical = (which, figure) => median(rounds.map((round) => round[which][figure]));
    const waiting = await run("waiting", SAMPLES, DELAY_MS);
    const large = await run("large", 10 * SAMPLES);
    const ideal = (SAMPLES / CONCURRENCY) * (DELAY_MS / 1000);
    const cpu = typical("first", "cpu");
    return [
      ratioRow("5,000 samples: CPU time against a bare `generateText` loop", {
        ours: cpu,
        theirs: typical("loop", "cpu"),
        unit: "s",
        limit: 0.75,
      }),
      ratioRow("5,000 samples, 200 ms replies: wall time against the ideal", {
        ours: waiting.wall,
        theirs: ideal,
        unit: "s",
        limit: 1.15,
      }),
      ratioRow("50,000 samples against 5,000: wall time", {
        ours: large.wall,
        theirs: typical("first", "wall"),
        unit: "s",
        limit: 11,
      }),
      ratioRow("50,000 samples against 5,000: peak memory", {
        ours: large.megabytes,
        theirs: typical("first", "megabytes"),
        unit: "MB",
        limit: 1.5,
      }),
      ratioRow("A finished run again, with no call: CPU time against the first", {
        ours: typical("again", "cpu"),
        theirs: cpu,
        unit: "s",
        limit: 1 / 3,
      }),
    ];
  });
