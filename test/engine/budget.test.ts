import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listSamples, UsageError } from "../../src/index.js";
import { answerSum, sumsSetting } from "../support/sums-model.js";

// A reply of 100 tokens costs a cent.
const price = { input: 0, output: 100 };
const priced = (call) => ({ content: answerSum(call), usage: { prompt_tokens: 5, completion_tokens: 100 } });

async function scoredItems(store, model) {
  const samples = await listSamples("latest", { store });
  return samples.filter((sample) => sample.model === model && sample.status === "scored").map(({ item }) => item);
}

test("the cap holds at high concurrency and over restarts, with all models on the same items", async () => {
  const { run, calls, store } = await sumsSetting(priced);
  const models = ["compat/a", "compat/b", "baseline/exact"];
  const options = { models, price, maxTokens: 100, concurrency: 64, options: { turns: 3 } };
  for (const maxCost of [1.005, 1.005, 2.005]) {
    const { complete, stopped } = await run({ ...options, maxCost });
    expect(complete).toBe(false);
    expect(stopped.join()).toContain("--max-cost");
    expect(calls.length).toBe(Math.floor(maxCost * 100));
    const [a, b, exact] = await Promise.all(models.map((model) => scoredItems(store, model)));
    expect(a).toHaveLength(Math.floor((maxCost * 100) / 6));
    expect([b, exact]).toEqual([a, a]);
  }
  const { cells } = await run(options);
  expect(calls).toHaveLength(1200);
  expect(cells[0].usage.costUsd).toBeCloseTo(6, 9);
});

test("the judge's calls count against the cap", async () => {
  const { run, calls } = await sumsSetting(priced);
  const roles = { judge: { name: "compat/j", maxTokens: 100 } };
  const { usageByRole } = await run({ price, maxTokens: 100, maxCost: 0.205, roles, options: { judged: true } });
  expect(calls).toHaveLength(20);
  expect(usageByRole.map(({ role }) => role)).toEqual(["model", "judge"]);
});

test("where a server reports no usage, the cost is unknown and the cap counts the worst case", async () => {
  const { run, calls } = await sumsSetting((call) => ({ content: answerSum(call), usage: {} }));
  const { cells } = await run({ price, maxTokens: 100, maxCost: 0.105 });
  expect(calls).toHaveLength(10);
  expect(cells[0].usage).toMatchObject({ costUsd: null, outputTokens: null });
});

test("with a cap an unknown price is a usage error, and without one the cost is null", async () => {
  const { run, calls } = await sumsSetting(priced);
  await expect(run({ maxCost: 1 })).rejects.toThrow(UsageError);
  expect(calls).toHaveLength(0);
  expect((await run({ limit: 2 })).cells[0].usage).toEqual({
    calls: 2,
    cached: 0,
    inputTokens: 10,
    outputTokens: 200,
    costUsd: null,
  });
});

test("replies bought before the price was given count against a later cap", async () => {
  const { run, calls } = await sumsSetting(priced);
  await run({ limit: 10, maxTokens: 100 });
  await run({ maxTokens: 100, price, maxCost: 0.155 });
  expect(calls).toHaveLength(15);
});

test("a dry run prices every role, calls nothing and writes nothing", async () => {
  const { run, calls, store } = await sumsSetting(priced);
  const options = {
    price,
    maxTokens: 100,
    epochs: 2,
    options: { judged: true },
    roles: { judge: { name: "compat/j", maxTokens: 50 } },
  };
  const dry = await run({ ...options, dryRun: true });
  expect(dry.cells[0].counts).toEqual({ total: 400, scored: 0, failed: 0, pending: 400 });
  expect(dry.cells[0].usage).toMatchObject({ calls: 800, outputTokens: 60_000, costUsd: expect.closeTo(6) });
  expect([calls.length, existsSync(join(store, "store.db"))]).toEqual([0, false]);
  expect((await run({ ...options, limit: 1 })).run).toBe(dry.run);
});
