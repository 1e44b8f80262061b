import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { tempFolder } from "../../../test/support/files.js";
import { serveModel } from "../../../test/support/servers.js";
import { run } from "../../library/run.js";
import { view } from "../../library/view.js";

export const QUIZ = fileURLToPath(new URL("quiz.mjs", import.meta.url));

/** Of the 60 questions, `alpha` gets the 15 multiples of 4 wrong, and `beta` numbers 0 and 1. */
export function usualAnswer(model, n) {
  return `${(model === "alpha" ? n % 4 === 0 : n < 2) ? "Wrong" : "Right"} on ${n}.`;
}

/** Loopback models, a judge that goes by the first word, and an empty store. */
export async function quizSetting(answer = usualAnswer) {
  const { baseUrl } = await serveModel(({ model, prompt, messages }) =>
    model.startsWith("judge")
      ? JSON.stringify({ right: messages.some(({ content }) => content.startsWith("Right")) })
      : answer(model, Number(/\d+/.exec(prompt)[0])),
  );
  const store = tempFolder();
  const usual = { benchmark: QUIZ, models: ["compat/alpha", "compat/beta"], roles: { judge: "compat/judge" } };
  return {
    baseUrl,
    store,
    run: (options) => run({ ...usual, baseUrl, store, retries: 0, ...options }),
    async serve() {
      const viewer = await view({ store, port: 0 });
      onTestFinished(viewer.close);
      const send = (path, init) => fetch(`${viewer.url}api/runs${path}`, init);
      return {
        ...viewer,
        send,
        get: async (path) => (await send(path)).json(),
        put: (path, body) => send(path, { method: "PUT", body: JSON.stringify(body) }),
      };
    },
  };
}
