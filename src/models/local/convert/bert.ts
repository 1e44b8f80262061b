import { z } from "zod";
import { UnsupportedModel } from "../cannot-load.js";
import { type Architecture, type Placement, readConfig, renameTensor } from "./architecture.js";
import type { Metadata } from "./gguf.js";
import { addedTokensSchema, listTokens, TOKEN_TYPES, vocabSchema } from "./vocabulary.js";

const count = z
  .int()
  .min(1)
  .max(2 ** 24);

const configSchema = z.object({
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.literal("absolute").optional(),
  hidden_size: count,
  intermediate_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  max_position_embeddings: count,
  type_vocab_size: count,
  vocab_size: count,
  layer_norm_eps: z.number(),
});

const step = (name: string): z.ZodType => z.object({ type: z.string().endsWith(`.${name}`) });
const modulesSchema = z.tuple([step("Transformer"), step("Pooling")], step("Normalize"));
const sentenceSchema = z.object({ max_seq_length: count.nullish(), do_lower_case: z.literal(false).optional() });

const tokenizerSchema = z.object({
  added_tokens: addedTokensSchema,
  normalizer: z.object({
    type: z.literal("BertNormalizer"),
    clean_text: z.literal(true),
    handle_chinese_chars: z.literal(true),
    strip_accents: z.boolean().nullable(),
    lowercase: z.boolean(),
  }),
  pre_tokenizer: z.object({ type: z.literal("BertPreTokenizer") }),
  model: z.object({ continuing_subword_prefix: z.literal("##"), vocab: vocabSchema }),
});

const POOLINGS = new Map([
  ["pooling_mode_mean_tokens", 1],
  ["pooling_mode_cls_token", 2],
]);

const PARTS = {
  "embeddings.word_embeddings": "token_embd",
  "embeddings.position_embeddings": "position_embd",
  "embeddings.token_type_embeddings": "token_types",
  "embeddings.LayerNorm": "token_embd_norm",
  "attention.self.query": "attn_q",
  "attention.self.key": "attn_k",
  "attention.self.value": "attn_v",
  "attention.output.dense": "attn_output",
  "attention.output.LayerNorm": "attn_output_norm",
  "intermediate.dense": "ffn_up",
  "output.dense": "ffn_down",
  "output.LayerNorm": "layer_output_norm",
};

function place(storedName: string): Placement | "unused" | undefined {
  const bare = storedName.replace(/^bert\./, "");
  if (bare.startsWith("pooler.") || bare === "embeddings.position_ids") return "unused";
  const name = renameTensor(bare, "encoder.layer.", PARTS);
  return name === undefined ? undefined : { name };
}

function poolingOf(folder: string): number {
  readConfig(folder, "modules.json", modulesSchema);
  const config = readConfig(folder, "1_Pooling/config.json", z.record(z.string(), z.unknown()));
  const modes = Object.keys(config).filter((key) => key.startsWith("pooling_mode") && config[key] === true);
  const pooling = POOLINGS.get(modes.join());
  if (pooling === undefined) throw new UnsupportedModel("it pools neither by the mean nor by the first token");
  return pooling;
}

function wordPieceMetadata(folder: string, vocabularySize: number): Metadata {
  const tokenizer = readConfig(folder, "tokenizer.json", tokenizerSchema);
  const { tokens, types } = listTokens(tokenizer, vocabularySize);
  const { lowercase, strip_accents } = tokenizer.normalizer;
  const idOf = (token: string): number => {
    if (!tokens.includes(token)) throw new UnsupportedModel(`its tokenizer has no ${token} token`);
    return tokens.indexOf(token);
  };
  // WordPiece marks the pieces that go on with a word; llama.cpp marks those that start one.
  const marked = (token: string): string => (token.startsWith("##") ? token.slice(2) : `▁${token}`);
  return {
    "tokenizer.ggml.model": "bert",
    "tokenizer.ggml.tokens": tokens.map((token, id) => (types[id] === TOKEN_TYPES.normal ? marked(token) : token)),
    "tokenizer.ggml.token_type": { integers: types },
    "tokenizer.ggml.normalizer.lowercase": lowercase,
    "tokenizer.ggml.normalizer.strip_accents": strip_accents ?? lowercase,
    "tokenizer.ggml.bos_token_id": idOf("[CLS]"),
    "tokenizer.ggml.seperator_token_id": idOf("[SEP]"),
    "tokenizer.ggml.unknown_token_id": idOf("[UNK]"),
    "tokenizer.ggml.padding_token_id": idOf("[PAD]"),
    "tokenizer.ggml.mask_token_id": idOf("[MASK]"),
  };
}

/** A BERT sentence embedder in the layout of sentence-transformers. */
export function bertArchitecture(folder: string): Architecture {
  const config = readConfig(folder, "config.json", configSchema);
  return {
    place,
    metadata: {
      "general.architecture": "bert",
      "bert.block_count": config.num_hidden_layers,
      "bert.context_length": config.max_position_embeddings,
      "bert.embedding_length": config.hidden_size,
      "bert.feed_forward_length": config.intermediate_size,
      "bert.attention.head_count": config.num_attention_heads,
      "bert.attention.layer_norm_epsilon": { float: config.layer_norm_eps },
      "bert.attention.causal": false,
      "bert.pooling_type": poolingOf(folder),
      "sciassay.max_input_tokens":
        readConfig(folder, "sentence_bert_config.json", sentenceSchema).max_seq_length ?? undefined,
      "tokenizer.ggml.token_type_count": config.type_vocab_size,
      ...wordPieceMetadata(folder, config.vocab_size),
    },
  };
}
