import { z } from "zod";
import { type Architecture, type Placement, readConfig, renameTensor } from "./architecture.js";
import { bytePairMetadata } from "./byte-pairs.js";
import type { Tensor } from "./gguf.js";

const count = z
  .int()
  .min(1)
  .max(2 ** 24);
const stopIds = z.union([z.int().transform((id) => [id]), z.array(z.int())]).nullish();

const llama3Rope = z.object({
  rope_type: z.literal("llama3"),
  rope_theta: z.number().optional(),
  factor: z.number(),
  low_freq_factor: z.number(),
  high_freq_factor: z.number(),
  original_max_position_embeddings: count,
});
const plainRope = z.strictObject({ rope_type: z.literal("default"), rope_theta: z.number().optional() });
const rope = z.discriminatedUnion("rope_type", [plainRope, llama3Rope]).nullish();

const configSchema = z.object({
  architectures: z.tuple([z.literal("LlamaForCausalLM")]),
  hidden_act: z.literal("silu").optional(),
  attention_bias: z.literal(false).optional(),
  mlp_bias: z.literal(false).optional(),
  partial_rotary_factor: z.literal(1).optional(),
  quantization_config: z.null("the weights are already quantised").optional(),
  hidden_size: count,
  intermediate_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  num_key_value_heads: count.nullish(),
  head_dim: count.nullish(),
  max_position_embeddings: count,
  vocab_size: count,
  rms_norm_eps: z.number(),
  rope_theta: z.number().default(10_000),
  rope_scaling: rope,
  rope_parameters: rope,
  tie_word_embeddings: z.boolean().default(false),
  eos_token_id: stopIds,
});

const PARTS = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  lm_head: "output",
  input_layernorm: "attn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  post_attention_layernorm: "ffn_norm",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

/** Llama 3 slows its long rotations by `factor`, keeps its short ones, and blends those between. */
function ropeDivisors(scaling: z.output<typeof llama3Rope>, base: number, headSize: number): Tensor {
  const { factor, low_freq_factor: low, high_freq_factor: high } = scaling;
  const divisors = Float32Array.from({ length: headSize / 2 }, (_, pair) => {
    const turns = scaling.original_max_position_embeddings / (2 * Math.PI * base ** ((2 * pair) / headSize));
    const kept = Math.min(1, Math.max(0, (turns - low) / (high - low)));
    return 1 / (kept + (1 - kept) / factor);
  });
  return { name: "rope_freqs.weight", shape: [divisors.length], type: "F32", read: () => [divisors] };
}

function place(storedName: string, headSize: number): Placement | "unused" | undefined {
  if (storedName.endsWith("rotary_emb.inv_freq")) return "unused";
  const name = renameTensor(storedName, "model.layers.", PARTS);
  if (!name?.endsWith(".weight")) return undefined;
  return { name, rotaryRows: /attn_[qk]\./.test(name) ? headSize : undefined };
}

export function llamaArchitecture(folder: string): Architecture {
  const config = readConfig(folder, "config.json", configSchema);
  const generation = readConfig(folder, "generation_config.json", z.object({ eos_token_id: stopIds }));
  const headSize = config.head_dim ?? config.hidden_size / config.num_attention_heads;
  const scaling = config.rope_parameters ?? config.rope_scaling;
  const base = scaling?.rope_theta ?? config.rope_theta;
  return {
    place: (name) => place(name, headSize),
    required: config.tie_word_embeddings ? [] : ["output.weight"],
    computed: scaling?.rope_type === "llama3" ? [ropeDivisors(scaling, base, headSize)] : [],
    metadata: {
      "general.architecture": "llama",
      "llama.block_count": config.num_hidden_layers,
      "llama.context_length": config.max_position_embeddings,
      "llama.embedding_length": config.hidden_size,
      "llama.feed_forward_length": config.intermediate_size,
      "llama.vocab_size": config.vocab_size,
      "llama.attention.head_count": config.num_attention_heads,
      "llama.attention.head_count_kv": config.num_key_value_heads ?? config.num_attention_heads,
      "llama.attention.key_length": headSize,
      "llama.attention.value_length": headSize,
      "llama.attention.layer_norm_rms_epsilon": { float: config.rms_norm_eps },
      "llama.rope.dimension_count": headSize,
      "llama.rope.freq_base": { float: base },
      ...bytePairMetadata(folder, config.vocab_size, generation.eos_token_id ?? config.eos_token_id ?? []),
    },
  };
}
