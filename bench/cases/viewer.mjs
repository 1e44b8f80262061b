// The viewer's answers for a run of 100,000 samples, against those for one of 1,000. Each run has two models.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { CLI, measureNode, median, ratioRow, runArguments, withModelServer } from "../support/harness.mjs";

const [SMALL, LARGE] = [1000, 100_000];
const ROUNDS = 21;

/** These pass over the run once, so they may grow with it, but no faster. In the order in which a user meets them. */
const FIRST = {
  "the list of runs": "",
  results: "/latest/results",
  samples: "/latest/samples",
  "a filter by outcome and group": "/latest/samples?outcome=none:accuracy&group.label=False",
  "a search": "/latest/samples?text=no+such+words",
  "a comparison": "/latest/comparison",
};

/** These must not grow. */
const REPEATED = {
  "a poll for progress": () => "/latest",
  "results again": () => "/latest/results",
  "a page near the end": (round, samples) => `/latest/samples?page=${samples / 50 - (round % 10)}`,
  "one sample": (round, samples) => `/latest/samples/${samples - round}`,
};

export async function timeViewer(store, samples) {
  const viewer = spawn(process.execPath, [CLI, "view", "--store", store, "--port", "0"]);
  try {
    const url = String((await once(viewer.stdout, "data"))[0]).trim();
    const time = async (path) => {
      const started = performance.now();
      const response = await fetch(`${url}api/runs${path}`);
      const text = await response.text();
      if (!response.ok) throw new Error(`${path}: ${text}`);
      return performance.now() - started;
    };
    const times = {};
    for (const [name, path] of Object.entries(FIRST)) times[name] = await time(path);
    for (const [name, pathOf] of Object.entries(REPEATED)) {
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await time(pathOf(round, samples)));
      times[name] = median(rounds);
    }
    return times;
  } finally {
    viewer.kill();
    await once(viewer, "close");
  }
}

export default () =>
  withModelServer(async ({ folder, baseUrl }) => {
    const storeOf = (samples) => join(folder, String(samples));
    for (const samples of [SMALL, LARGE]) {
      const run = runArguments({ samples: samples / 2, baseUrl: baseUrl(0), store: storeOf(samples) });
      await measureNode([...run, "--model", "baseline/exact"]);
    }
    const small = await timeViewer(storeOf(SMALL), SMALL);
    const large = await timeViewer(storeOf(LARGE), LARGE);
    return Object.keys(large).map((name) =>
      ratioRow(`Viewer, 100,000 samples against 1,000: ${name in FIRST ? `${name}, the first time` : name}`, {
        ours: large[name],
        theirs: small[name],
        unit: "ms",
        limit: name in FIRST ? LARGE / SMALL : 2,
      }),
    );
  });
