import { UsageError } from "../../../errors.js";
import type { Provider } from "../../types.js";
import { httpProvider } from "../http/provider.js";
import { speaking } from "../openai-style/open.js";
import { fromEnvironment } from "../spec.js";

const common = {
  selfHosted: true,
  defaultPath: "/v1",
  logprobs: "maybe",
  takesRawText: true,
  open: speaking(),
} as const;

/** It does not read OPENAI_API_KEY, which would go to whatever server was named. */
export const compat: Provider = httpProvider({
  ...common,
  keyVariables: ["COMPAT_API_KEY"],
  urlVariables: ["COMPAT_BASE_URL"],
  defaultUrl({ name }) {
    throw new UsageError(`${name} needs its server's address: give --base-url, as in http://localhost:8000/v1`);
  },
});

export const ollama: Provider = httpProvider({
  ...common,
  keyVariables: ["OLLAMA_API_KEY"],
  urlVariables: ["OLLAMA_BASE_URL"],
  defaultUrl() {
    // Ollama's own variable may leave out the scheme and the port.
    const host = fromEnvironment(["OLLAMA_HOST"]) ?? "localhost";
    return /:\/\/|:\d+$/.test(host) ? host : `${host}:11434`;
  },
  open: async (connection) => new (await import("./ollama.js")).OllamaModel(connection),
});

export const vllm: Provider = httpProvider({
  ...common,
  keyVariables: ["VLLM_API_KEY"],
  urlVariables: ["VLLM_BASE_URL"],
  defaultUrl: () => "http://localhost:8000",
  logprobs: "yes",
});

export const litellm: Provider = httpProvider({
  ...common,
  keyVariables: ["LITELLM_API_KEY"],
  urlVariables: ["LITELLM_BASE_URL"],
  defaultUrl: () => "http://localhost:4000",
});
