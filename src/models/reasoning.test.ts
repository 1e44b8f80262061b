import { expect, test } from "vitest";
import { separateReasoning } from "./reasoning.js";

const reply = (text, rest) => ({ text, finish: "stop", usage: { inputTokens: 1, outputTokens: 1 }, ...rest });

test.each([
  [" B\n", " B\n", undefined],
  ["<think>A?</think>\n\nB", "B", "A?"],
  ["A?\n</think>\nB", "B", "A?"],
  ["<think>\n\n</think>\n\nB", "B", undefined],
  ["<think>So <answer>A</answer>", "", "So <answer>A</answer>"],
  ["<think>one</think>A<think>or", "", "oneAor"],
  ["<THINK>one</THINK>It is <thinking>two</thinking>B", "It is B", "one\n\ntwo"],
  ["<think>I end with </think> as told: A</think>B", "B", "I end with  as told: A"],
  ["[THINK]A?[/THINK]B", "B", "A?"],
])("%j answers %j", (text, answer, reasoning) => {
  const separated = separateReasoning(reply(text));
  expect([separated.text, separated.reasoning]).toEqual([answer, reasoning]);
});

test("a reasoning field is kept beside a block", () => {
  expect(separateReasoning(reply("<think>two</think>B", { reasoning: "one" })).reasoning).toBe("one\n\ntwo");
});

test.each([
  ["a block", "<think>No</think>\nYes.", undefined, ["<th", "ink>", "No", "</think>", "\n", "Yes", "."], ["Yes", "."]],
  ["a field whose tokens are listed", "Yes", "Yes?", ["Yes", "?", "</think>", "Yes", "<|im_end|>"], ["Yes"]],
  ["a field whose tokens are not", "Yes.", "Hm", ["Yes", "."], ["Yes", "."]],
  ["an end-of-turn token", "e", undefined, ["e", "<|im_end|>"], ["e"]],
  [
    "a character split into bytes",
    "<think>a</think>λ",
    undefined,
    ["<think>", "a", "</think>", "\\xce", "\\xbb"],
    ["\\xce", "\\xbb"],
  ],
  ["an unclosed block", "<think>a", undefined, ["<think>", "a"], []],
  ["no way to tell them apart", "λ", "a long thought", ["a long", " thought", "\\xce", "\\xbb"], undefined],
])("log-probabilities are the answer's alone, with %s", (_, text, reasoning, tokens, expected) => {
  const logprobs = tokens.map((token) => ({ token, logprob: -1 }));
  expect(separateReasoning(reply(text, { reasoning, logprobs })).logprobs?.map(({ token }) => token)).toEqual(expected);
});
