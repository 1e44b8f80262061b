// Four workers against one, on samples that wait on the model. The coordinator's wall time includes its start-up.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { CLI, measureNode, runArguments, withModelServer } from "../support/harness.mjs";

const SAMPLES = 640;
const DELAY_MS = 1000;
const TARGET = 3.4;
const WORK = "Four workers against one: 640 samples, 1 s replies, 8 at once on each";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function withWorkers(queue, count, work) {
  const start = () =>
    spawn(process.execPath, [CLI, "worker", "--queue", queue], { stdio: ["ignore", "ignore", "pipe"] });
  const workers = Array.from({ length: count }, start);
  const ended = workers.map((worker) => once(worker, "exit"));
  try {
    await Promise.all(workers.map((worker) => once(worker.stderr, "data")));
    return await work();
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(ended);
  }
}

export default async function measure() {
  if (spawnSync("redis-server", ["--version"]).error) return [{ work: WORK, measured: "needs redis-server" }];
  return withModelServer(async ({ folder, baseUrl, calls }) => {
    const port = await freePort();
    const settings = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", "--dir", folder];
    const redis = spawn("redis-server", settings, { stdio: "ignore" });
    const queue = `redis://127.0.0.1:${port}`;
    const seconds = (count) =>
      withWorkers(queue, count, async () => {
        const run = runArguments({ samples: SAMPLES, baseUrl: baseUrl(DELAY_MS), store: join(folder, `${count}`) });
        return (await measureNode([...run, "--queue", queue])).wall;
      });
    try {
      const [one, four] = [await seconds(1), await seconds(4)];
      if ((await calls()) !== 2 * SAMPLES) throw new Error("A call was made twice.");
      const measured = `${(one / four).toFixed(2)}× (${four.toFixed(1)} s against ${one.toFixed(1)} s)`;
      return [{ work: WORK, measured, target: `at least ${TARGET}×`, met: one / four >= TARGET }];
    } finally {
      redis.kill();
    }
  });
}
