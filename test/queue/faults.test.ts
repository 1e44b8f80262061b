import { expect, test } from "vitest";
import { cli, startCli } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { answerSum, sumsSetting } from "../support/sums-model.js";
import { figuresOf, latch, redisServer, until, workerHere, workerOf, workerProcesses } from "./cluster.js";

const EACH = 4;
const IN_FLIGHT = 3 * EACH;
/** 60 samples of two turns and a verdict. */
const CALLS = 180;

/**
 * Three workers on a run, and the figures of the same run in one process.
 * The model holds back its replies after the 30th, with every worker's calls in flight, until `answer()`.
 */
async function cluster(test) {
  const redis = await redisServer(test);
  let gate = null;
  const held = [];
  const { args, calls, run } = await sumsSetting(async (call) => {
    if (gate && calls.length > 30) {
      held.push(call);
      await gate.opened;
    }
    return answerSum(call);
  });
  const options = { turns: 2, judged: true };
  const alone = await run({ options, roles: { judge: "compat/j" }, limit: 60, store: tempFolder() });
  expect(calls.splice(0)).toHaveLength(CALLS);
  const workers = await workerProcesses(redis.queue, 3, "--concurrency", EACH);
  const command = args(
    "--turns",
    2,
    "--judged",
    "--judge",
    "compat/j",
    "--limit",
    60,
    "--queue",
    redis.queue,
    "--json",
  );
  gate = latch();
  const coordinator = startCli(command);
  await until(() => held.length === IN_FLIGHT);
  const expectSameFigures = async ({ finished }) => {
    const { code, json, stderr } = await finished;
    expect(code, stderr).toBe(0);
    expect(figuresOf(json)).toEqual(figuresOf(JSON.parse(JSON.stringify(alone))));
    return stderr;
  };
  return { redis, workers, coordinator, command, calls, held, answer: gate.open, expectSameFigures };
}

test("with a worker killed, the others take over, and only its calls in flight are made again", async (test) => {
  const { workers, coordinator, calls, held, answer, expectSameFigures } = await cluster(test);
  expect(held.filter((call) => workerOf(call) === 1)).toHaveLength(EACH);
  workers[1].child.kill("SIGKILL");
  await workers[1].finished;
  answer();
  expect(await expectSameFigures(coordinator)).toContain(`was lost. Samples taken back: ${EACH}.`);
  expect(calls).toHaveLength(CALLS + EACH);
});

test("a worker that is told to stop hands its samples back", async (test) => {
  const { workers, coordinator, calls, answer, expectSameFigures } = await cluster(test);
  workers[0].child.kill("SIGTERM");
  expect(await workers[0].finished).toMatchObject({ code: 0, json: { undelivered: 0, refusals: [] } });
  answer();
  expect(await expectSameFigures(coordinator)).toContain("has left");
  expect(calls).toHaveLength(CALLS + EACH);
});

test("replies that arrive while the coordinator is dead go to the next one, and no call is made twice", async (test) => {
  const { coordinator, command, calls, answer, expectSameFigures } = await cluster(test);
  coordinator.child.kill("SIGKILL");
  await coordinator.finished;
  answer();
  await expectSameFigures(startCli(command));
  expect(calls).toHaveLength(CALLS);
});

test("a new coordinator waits for the calls that the last one left in flight", async (test) => {
  const { coordinator, command, calls, held, answer, expectSameFigures } = await cluster(test);
  coordinator.child.kill("SIGKILL");
  await coordinator.finished;
  const next = startCli(command);
  await until(() => held.length === 2 * IN_FLIGHT);
  answer();
  await expectSameFigures(next);
  expect(calls).toHaveLength(CALLS);
});

test("Redis restarted with all its data lost costs no call", async (test) => {
  const { redis, coordinator, calls, answer, expectSameFigures } = await cluster(test);
  await redis.kill();
  answer();
  await until(() => coordinator.output.stderr.includes("Waiting for Redis"));
  await redis.start();
  expect(await expectSameFigures(coordinator)).not.toContain("was lost");
  expect(calls).toHaveLength(CALLS);
  await until(async () => (await redis.client().keys("sciassay:*:wait")).length === 0);
});

test("Ctrl-C stops the workers' calls, keeps what arrived, and leaves the workers ready for more", async (test) => {
  const { coordinator, command, calls, answer, expectSameFigures } = await cluster(test);
  coordinator.child.kill("SIGINT");
  const { code, json } = await coordinator.finished;
  expect([code, json.cells[0].counts.failed, json.cells[0].usage.calls]).toEqual([3, 0, 30]);
  answer();
  await expectSameFigures(startCli(command));
  expect(calls).toHaveLength(CALLS + IN_FLIGHT);
});

test("killed again and again at full speed, a coordinator counts no reply twice", async (test) => {
  const { queue } = await redisServer(test);
  let onCall = () => undefined;
  const { args, calls } = await sumsSetting((call) => onCall() ?? answerSum(call));
  for (let count = 0; count < 3; count++) workerHere(queue);
  const command = args("--turns", 3, "--queue", queue, "--json");
  for (const at of [50, 200, 450]) {
    const { child, finished } = startCli(command);
    onCall = () => void (calls.length >= at && child.kill("SIGKILL"));
    expect((await finished).signal).toBe("SIGKILL");
  }
  const { json } = await cli(command);
  expect(json.cells[0].metrics.accuracy).toMatchObject({ value: 0.75, n: 200 });
  expect([json.cells[0].usage.calls, calls.length]).toEqual([600, 600]);
});

test("a run waits for Redis and then for workers, and says so", async (test) => {
  const redis = await redisServer(test, { started: false });
  const { run } = await sumsSetting();
  const said = [];
  const running = run({ queue: redis.queue, limit: 4, log: (message) => said.push(message) });
  await until(() => said.join().includes(`Waiting for Redis at ${redis.queue} (connect ECONNREFUSED`));
  await redis.start();
  await until(() =>
    said.join().includes(`Waiting for workers. Start them with: sciassay worker --queue ${redis.queue}`),
  );
  const worker = workerHere(redis.queue, { maxIdle: 2 });
  const summary = await running;
  expect(summary.complete).toBe(true);
  expect(await worker.report).toEqual({ runs: [summary.run], samples: 4, refusals: [], undelivered: 0 });

  await redis.kill();
  expect((await run({ queue: redis.queue, limit: 4 })).complete).toBe(true);
});
