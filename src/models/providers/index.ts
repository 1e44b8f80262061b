import type { Provider } from "../types.js";

const LOADERS = {
  deepseek: async () => (await import("./vendors/hosted-compatible.js")).deepseek,
  dashscope: async () => (await import("./vendors/hosted-compatible.js")).dashscope,
  openrouter: async () => (await import("./vendors/hosted-compatible.js")).openrouter,
  vllm: async () => (await import("./vendors/self-hosted.js")).vllm,
  litellm: async () => (await import("./vendors/self-hosted.js")).litellm,
  compat: async () => (await import("./vendors/self-hosted.js")).compat,
} satisfies Record<string, () => Promise<Provider>>;

export const PROVIDER_NAMES: readonly string[] = Object.keys(LOADERS);

/** The provider of the models named `prefix/…`. */
export async function loadProvider(prefix: string): Promise<Provider | undefined> {
  return Object.hasOwn(LOADERS, prefix) ? LOADERS[prefix as keyof typeof LOADERS]() : undefined;
}
