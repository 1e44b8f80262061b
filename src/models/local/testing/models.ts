import { createHash } from "node:crypto";
import { onTestFinished } from "vitest";
import { IncompleteError } from "../../../errors.js";
import { OfflineError } from "../../../io/retry.js";
import { local } from "../index.js";
import { installBinding } from "../runtime/install.js";

export const SMOL = "local/HuggingFaceTB/SmolLM2-135M-Instruct";
export const task = { signal: new AbortController().signal, log: () => undefined };

async function fetchOrSkip(test, what, fetch) {
  try {
    await fetch();
  } catch (error) {
    const isUnavailable = error instanceof OfflineError || error instanceof IncompleteError;
    test.skip(isUnavailable || /answered 40[34]/.test(error.message), `needs ${what}: ${error.message}`);
    throw error;
  }
}

export const needRuntime = (test) => fetchOrSkip(test, "llama.cpp", () => installBinding(task));

/** A model that lives as long as the test, which is skipped only if a download is not to be had. */
export async function openLocal(test, spec, use = "generate") {
  await fetchOrSkip(test, spec.name, () => local.prepare(spec, task));
  const model = await local.connect(spec, { use, ...task });
  onTestFinished(() => model.close());
  return model;
}

const WIDTH = 32;
const SPECIAL = ["<|start|>", "<|end|>"];
const TEMPLATE = "{% for m in messages %}<|start|>{{ m.role }}:{{ m.content }}<|end|>{% endfor %}<|start|>assistant:";

function safetensors(shapes, seed) {
  const header = {};
  let size = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    const end = size + 4 * shape.reduce((a, b) => a * b);
    header[name] = { dtype: "F32", shape, data_offsets: [size, end] };
    size = end;
  }
  const noise = createHash("shake128", { outputLength: size / 4 })
    .update(String(seed))
    .digest();
  const json = Buffer.from(JSON.stringify(header));
  const parts = [BigUint64Array.of(BigInt(json.length)), Float32Array.from(noise, (byte) => (byte - 128) / 512)];
  return Buffer.concat([Buffer.from(parts[0].buffer), json, Buffer.from(parts[1].buffer)]);
}

/** The files of a one-layer Llama with random weights, which reads one byte as one token. */
export function tinyModel({ seed = 0, template = TEMPLATE, config = {} } = {}) {
  let hidden = 256;
  const isShown = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  const bytes = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(isShown(byte) ? byte : hidden++));
  const tokens = [...bytes, "ÿÿ", ...SPECIAL];
  const square = ["self_attn.q", "self_attn.k", "self_attn.v", "self_attn.o", "mlp.gate", "mlp.up", "mlp.down"];
  const norms = ["norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"];
  const shapes = {
    "model.embed_tokens.weight": [tokens.length, WIDTH],
    ...Object.fromEntries(square.map((part) => [`model.layers.0.${part}_proj.weight`, [WIDTH, WIDTH]])),
    ...Object.fromEntries(norms.map((part) => [`model.${part}.weight`, [WIDTH]])),
  };
  return {
    "model.safetensors": safetensors(shapes, seed),
    "config.json": {
      ...{ model_type: "llama", architectures: ["LlamaForCausalLM"], tie_word_embeddings: true, rms_norm_eps: 1e-5 },
      ...{ hidden_size: WIDTH, intermediate_size: WIDTH, num_hidden_layers: 1, num_attention_heads: 1 },
      ...{ max_position_embeddings: 4096, vocab_size: tokens.length, ...config },
    },
    "tokenizer_config.json": { eos_token: "<|end|>", chat_template: template },
    "tokenizer.json": {
      added_tokens: SPECIAL.map((content) => ({ id: tokens.indexOf(content), content, special: true })),
      normalizer: null,
      pre_tokenizer: { type: "ByteLevel", add_prefix_space: false },
      post_processor: null,
      model: { type: "BPE", vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: ["ÿ ÿ"] },
    },
  };
}
