import { expect, test } from "vitest";
import { openLocal, SMOL, task } from "./testing/models.js";

const options = { signal: task.signal, sampleSeed: 1 };
const ask = (content, settings, more) => ({ messages: [{ role: "user", content }], settings, ...more });
// The first test may have to download the model and install llama.cpp.
const timeout = 900_000;

test("SmolLM2 gives the tokens and log-probabilities that transformers gives", { timeout }, async (test) => {
  const model = await openLocal(test, { name: SMOL });
  const request = ask("What is the capital of France?", { temperature: 0, maxTokens: 20 }, { logprobs: true });
  const reply = await model.generate(request, options);
  // From transformers 4.57.6 in float32, with the model's own template.
  expect(reply).toMatchObject({ text: "The capital of France is Paris.", finish: "stop", usage: { inputTokens: 37 } });
  const expected = [-0.1849, -0.0028, -0.0141, -0.0011, -0.0351, -0.0128, -0.2539];
  expect(reply.logprobs.map(({ logprob }) => logprob)).toEqual(expected.map((value) => expect.closeTo(value, 1.3)));
  expect(reply.logprobs.map(({ token }) => token).join("")).toBe(reply.text);
  expect(model.details).toMatchObject({ quantisation: "BF16", weights: "model.safetensors", contextWindow: 8192 });
});

test("a reply is held to its schema", { timeout }, async (test) => {
  const model = await openLocal(test, { name: SMOL });
  const properties = { verdict: { enum: ["solid", "liquid"] }, score: { type: "integer", minimum: 3, maximum: 5 } };
  const schema = { type: "object", properties, required: ["verdict", "score"], additionalProperties: false };
  const reply = await model.generate(ask("Write a poem.", { temperature: 0, maxTokens: 60 }, { schema }), options);
  expect(reply.finish).toBe("stop");
  expect(JSON.parse(reply.text)).toEqual({
    verdict: expect.toBeOneOf(["solid", "liquid"]),
    score: expect.toBeOneOf([3, 4, 5]),
  });
});

test("with chat: false the text is continued as it is, up to a stop string", { timeout }, async (test) => {
  const model = await openLocal(test, { name: SMOL, chat: false });
  const settings = { temperature: 0, maxTokens: 20, stop: [", 7"] };
  const reply = await model.generate(ask("1, 2, 3, 4,", settings, { logprobs: true }), options);
  expect(reply).toMatchObject({ text: " 5, 6", finish: "stop", usage: { inputTokens: 11 } });
  expect(reply.logprobs.map(({ token }) => token).join("")).toBe(" 5, 6");
});

test("MiniLM gives the embeddings that sentence-transformers gives", { timeout }, async (test) => {
  const model = await openLocal(test, { name: "local/sentence-transformers/all-MiniLM-L6-v2" }, "embed");
  const texts = [
    "What is the capital of France?",
    "Explain in two sentences why the sky is blue.",
    "wheat ".repeat(900),
  ];
  const { vectors } = await model.embed(texts, options);
  // From sentence-transformers 5.3.0.
  expect(vectors[0].slice(0, 4)).toEqual([0.08205, 0.03606, -0.00389, -0.00488].map((one) => expect.closeTo(one, 3)));
  expect(vectors[0].reduce((sum, value, at) => sum + value * vectors[1][at], 0)).toBeCloseTo(0.10154, 3);
  expect(vectors[2]).toHaveLength(384);
});
