import { fileURLToPath } from "node:url";
import { run } from "../../src/index.js";
import { tempFolder } from "./files.js";
import { serveModel } from "./servers.js";

export const SUMS = fileURLToPath(new URL("sums.mjs", import.meta.url));

/** Off by one for every fourth question, so 150 of the 200 are right. As a judge it is always right. */
export function answerSum({ messages }) {
  const numbers = messages[0].content.match(/\d+/g).map(Number);
  if (numbers.length === 3) return JSON.stringify({ right: numbers[0] === numbers[1] + numbers[2] });
  const [a, b] = numbers;
  return String(a + b + (a % 4 === 0 ? 1 : 0));
}

/** A model server, an empty store, and a `run` and command-line arguments that use them. */
export async function sumsSetting(answer = answerSum) {
  const { baseUrl, calls } = await serveModel(answer);
  const store = tempFolder();
  return {
    baseUrl,
    calls,
    store,
    run: (options) => run({ benchmark: SUMS, models: ["compat/m"], baseUrl, store, ...options }),
    args: (...more) => ["run", SUMS, "--model", "compat/m", "--base-url", baseUrl, "--store", store, ...more],
  };
}

export const failure = (status, message, headers, code) => ({
  http: { status, headers, json: { error: { message, code } } },
});
