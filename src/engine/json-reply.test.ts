import { expect, test } from "vitest";
import { z } from "zod";
import { parseJsonReply } from "./json-reply.js";

const schema = z.object({ score: z.number() });
const read = (text, finish = "stop") => parseJsonReply({ text, finish }, schema);

test.for([
  '{"score": 2}',
  'Here it is:\n```json\n{"score": 2,}\n```',
  'At first {"score": 1}, but on reflection {"score": 2}. See {above}.',
  'A 5" pipe. {"why": "a } in text", "score": 2}',
  "{'score': 2}",
  'The set {x is open. {"score": 2}',
])("%j gives 2", (text) => {
  expect(read(text)).toEqual({ valid: true, value: { score: 2 } });
});

test.for([
  ['{"score": 0.', "stop"],
  ['{"score": 2}', "length"],
  ['{"score": "2"}', "stop"],
  ['{"parts": [{"score": 1}, {"sco', "stop"],
  ["", "stop"],
])("%j, ended by %s, is never made into a value", ([text, finish]) => {
  expect(read(text, finish).valid).toBe(false);
});
