import { loadProvider } from "../index.js";

export const KEY = "sk-test-4f9a1c7e5b2d8036";

/** A connected model, with `ask(request)` for one call. The spec's settings go with each call, as in the engine. */
export async function connect(spec, use = "generate") {
  const provider = await loadProvider(spec.name.split("/")[0]);
  const options = { signal: new AbortController().signal, sampleSeed: 1 };
  const model = await provider.connect(spec, { use, signal: options.signal, log() {} });
  const ask = ({ prompt = "Why is the sky blue?", settings, signal = options.signal, ...request } = {}) =>
    model.generate(
      {
        messages: [{ role: "user", content: prompt }],
        settings: { maxTokens: 16384, ...settings },
        maxTokensIsDefault: settings?.maxTokens === undefined,
        ...request,
      },
      { ...options, signal },
    );
  return { ask, embed: (texts) => model.embed(texts, options) };
}
