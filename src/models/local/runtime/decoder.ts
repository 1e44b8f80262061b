import type { Prediction, Sampling, Sequence } from "./binding.js";
import type { Runtime } from "./runtime.js";

/** At temperature 0 the selected token is the likeliest, and the total weight is relative to it. */
function askFor(token: number): object {
  const logits = { filter: { tokens: [token], includeSelected: true } };
  return { generateNext: { logits, totalLogitWeight: true, options: { temperature: 0 } } };
}

function logprobOf(token: number, prediction: Prediction | undefined): number {
  const { logits, totalLogitWeight } = prediction?.next ?? {};
  const logit = logits?.get(token);
  if (!logits || logit === undefined || !totalLogitWeight) throw new Error("it gave no probability for a token");
  return logit - Math.max(...logits.values()) - Math.log(totalLogitWeight);
}

/**
 * Feeds tokens to one context. Rounding depends on how tokens are batched, so batches always start at the same places,
 * and only whole ones are kept for the next call: a reply then does not depend on the calls before it.
 */
export class Decoder {
  /** The start of the context that was read in whole batches. */
  #kept: number[] = [];

  constructor(
    private readonly runtime: Runtime,
    private readonly sequence: Sequence,
    private readonly batchSize: number,
  ) {}

  /** Samples what follows the prompt, until the caller stops. */
  async *continue(prompt: number[], sampling: Sampling, signal: AbortSignal): AsyncGenerator<number> {
    const tokens = this.sequence.evaluate(prompt.slice(await this.#readAllButEnd(prompt, signal)), sampling);
    try {
      for (;;) {
        const { done, value } = await this.runtime.step(signal, () => tokens.next());
        if (done) throw new Error("it gave no token");
        yield value;
      }
    } finally {
      await tokens.return();
    }
  }

  /** The model's own log-probabilities of a reply, before temperature, penalties or a schema narrow them. */
  async logprobs(prompt: number[], reply: number[], signal: AbortSignal): Promise<number[]> {
    if (reply.length === 0) return [];
    const input = [...prompt, ...reply.slice(0, -1)].map((token, at): number | [number, object] => {
      const next = reply[at + 1 - prompt.length];
      return next === undefined ? token : [token, askFor(next)];
    });
    const predictions: (Prediction | undefined)[] = [];
    for (let at = await this.#readAllButEnd(prompt, signal); at < input.length; at += this.batchSize) {
      const batch = input.slice(at, at + this.batchSize);
      (await this.runtime.step(signal, () => this.sequence.controlledEvaluate(batch))).forEach((prediction, index) => {
        predictions[at + index] = prediction;
      });
    }
    return reply.map((token, index) => logprobOf(token, predictions[prompt.length - 1 + index]));
  }

  /** Reads the prompt up to its last batch, and gives the place where that starts. */
  async #readAllButEnd(prompt: number[], signal: AbortSignal): Promise<number> {
    const wholeBatches = (count: number): number => count - (count % this.batchSize);
    const end = wholeBatches(prompt.length - 1);
    let shared = 0;
    while (shared < end && this.#kept[shared] === prompt[shared]) shared++;
    this.#kept = prompt.slice(0, wholeBatches(shared));
    await this.sequence.adaptStateToTokens(this.#kept, false);
    // A recurrent model, or one with a sliding window, may have had to forget more.
    for (let at = this.sequence.contextTokens.length; at < end; at += this.batchSize) {
      const batch = prompt.slice(at, Math.min(end, at + this.batchSize));
      await this.runtime.step(signal, () => this.sequence.controlledEvaluate(batch));
    }
    this.#kept = prompt.slice(0, end);
    return end;
  }
}
