import { expect, test } from "vitest";
import { tempFolder } from "../../test/support/files.js";
import { serve, serveModel } from "../../test/support/servers.js";
import { IncompleteError } from "../errors.js";
import { CallError } from "../models/call-error.js";
import { withJob } from "./job.js";

async function collect(outcomes) {
  const all = [];
  for await (const outcome of outcomes) all.push(outcome);
  return all;
}

test("a job yields in order, resumes, and keeps one budget over restarts", async () => {
  const usage = { prompt_tokens: 1, completion_tokens: 10 };
  const { baseUrl, calls } = await serveModel(({ prompt }) => ({ content: prompt.toUpperCase(), usage }));
  const options = { store: tempFolder(), baseUrl, maxTokens: 10, price: { input: 0, output: 100_000 } };
  const shout = (maxCost) =>
    withJob({ name: "shout", identity: 1, models: { model: "compat/m" } }, { ...options, maxCost }, (job) =>
      collect(job.each([..."abcde"], String, (letter, context) => context.askText("model", { prompt: letter }))),
    );
  await expect(shout(3.5)).rejects.toThrow(IncompleteError);
  await expect(shout(3.5)).rejects.toThrow("--max-cost");
  expect(calls).toHaveLength(3);
  expect((await shout(10)).map(({ result }) => result).join("")).toBe("ABCDE");
  expect(calls).toHaveLength(5);
});

test("a look-up is kept by its query alone, asked once however many want it, and an outage is not kept", async () => {
  const asked = [];
  let down = true;
  const lengths = (context, words) =>
    context.lookupEach({ name: "lengths", retries: 0 }, words, async (missing) => {
      if (down) throw new CallError("transient", "down");
      asked.push(...missing);
      return missing.map((word) => word.length);
    });
  const store = tempFolder();
  const look = (identity) =>
    withJob({ name: "look", identity }, { store }, (job) =>
      collect(
        job.each(
          [
            ["a", "bb", "a"],
            ["bb", "ccc"],
          ],
          String,
          (words, context) => lengths(context, words),
        ),
      ),
    );
  expect(await look(1)).toMatchObject([{ done: false, error: "lengths: down" }, { done: false }]);
  down = false;
  expect((await look(1)).map(({ result }) => result)).toEqual([
    [1, 2, 1],
    [2, 3],
  ]);
  await look(2);
  expect(asked).toEqual(["a", "bb", "ccc"]);
});

test("each text is embedded once", async () => {
  const { url, requests } = await serve(({ body }) => ({
    json: {
      data: body.input.map((text, index) => ({ index, embedding: [text.length, 0.5] })),
      usage: { prompt_tokens: 2 },
    },
  }));
  const spec = { name: "embed", identity: 1, models: { embedder: "compat/e" }, roles: { embedder: { use: "embed" } } };
  const vectors = await withJob(spec, { store: tempFolder(), baseUrl: url }, async (job) => {
    await job.calls("first").embed("embedder", ["a", "bb"]);
    return job.calls("second").embed("embedder", ["bb", "ccc"]);
  });
  expect(vectors).toEqual([
    [2, 0.5],
    [3, 0.5],
  ]);
  expect(requests.map(({ body }) => body.input)).toEqual([["a", "bb"], ["ccc"]]);
});
