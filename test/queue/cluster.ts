import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { expect, onTestFinished } from "vitest";
import { worker as work } from "../../src/index.js";
import { startCli } from "../support/cli.js";
import { program, tempFolder } from "../support/files.js";
import { SUMS } from "../support/sums-model.js";

export const until = (holds) => expect.poll(holds, { timeout: 120_000, interval: 25 }).toBeTruthy();

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real server that keeps nothing on disk, so that a restart loses all its data. */
export async function redisServer(test, { password, started = true } = {}) {
  const path = program(test, "redis-server");
  const port = await freePort();
  const args = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", tempFolder()];
  let child = null;
  const start = async () => {
    child = spawn(path, [...args, ...(password ? ["--requirepass", password] : [])].map(String));
    let output = "";
    child.stdout.on("data", (text) => (output += text));
    await until(() => output.includes("Ready to accept"));
  };
  const kill = () => child.kill("SIGKILL") && once(child, "exit");
  const client = () => {
    const redis = new Redis({ port, host: "127.0.0.1", password }).on("error", () => undefined);
    onTestFinished(() => redis.disconnect());
    return redis;
  };
  onTestFinished(() => void child?.kill("SIGKILL"));
  if (started) await start();
  return { queue: `redis://${password ? `:${password}@` : ""}127.0.0.1:${port}`, port, start, kill, client };
}

/** Worker processes, once each is listening. The model's server tells them apart by their keys: `own-key-of-worker-0`… */
export async function workerProcesses(queue, count, ...more) {
  const workers = Array.from({ length: count }, (_, at) =>
    startCli(["worker", "--queue", queue, "--benchmark", SUMS, "--json", ...more], {
      cwd: tempFolder(),
      env: { COMPAT_API_KEY: `own-key-of-worker-${at}` },
    }),
  );
  await until(() => workers.every(({ output }) => output.stderr.includes("waiting for runs")));
  return workers;
}

export const workerOf = ({ headers }) => Number(headers.authorization.at(-1));

/** A worker in the test's own process, which costs less to start. */
export function workerHere(queue, options) {
  const stopper = new AbortController();
  const said = [];
  const log = (message) => said.push(message);
  const report = work({ queue, benchmarks: [SUMS], signal: stopper.signal, log, ...options });
  const stop = () => {
    stopper.abort();
    return report;
  };
  onTestFinished(stop);
  return { stop, report, said };
}

/** A promise, and the function that resolves it. */
export function latch() {
  let open = () => undefined;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

/** What must not depend on where the samples were done. */
export function figuresOf({ run, complete, cells }) {
  return { run, complete, cells };
}

/** Starts a run and a worker, and gives the reason for refusing the worker, which both must have said. */
export async function refusalOf(test, start, workerOptions) {
  const { queue } = await redisServer(test);
  const stopper = new AbortController();
  const said = [];
  const worker = workerHere(queue, workerOptions);
  const running = start({ queue, signal: stopper.signal, log: (message) => said.push(message) });
  await Promise.race([running, until(() => worker.said.join().includes("Refused"))]);
  stopper.abort();
  expect((await running).cells[0].counts).toMatchObject({ scored: 0, failed: 0 });
  const [{ reason }] = (await worker.stop()).refusals;
  expect(said.join()).toContain(reason);
  return reason;
}
