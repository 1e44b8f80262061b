import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readText } from "../../../io/files.js";
import { UnsupportedModel } from "../cannot-load.js";
import { readConfig } from "./architecture.js";
import type { Metadata } from "./gguf.js";
import { addedTokensSchema, listTokens, vocabSchema } from "./vocabulary.js";

const LLAMA3_WORDS = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

const byteLevel = (splits: boolean): z.ZodType =>
  z.object({
    type: z.literal("ByteLevel"),
    add_prefix_space: z.literal(false),
    use_regex: z.boolean().default(true).pipe(z.literal(splits)),
  });
const sequence = (first: z.ZodType, second: z.ZodType): z.ZodType =>
  z.object({ pretokenizers: z.tuple([first, second]) });
const digits = z.object({ type: z.literal("Digits"), individual_digits: z.literal(true) });
const llama3Words = z.object({
  pattern: z.object({ Regex: z.literal(LLAMA3_WORDS) }),
  behavior: z.literal("Isolated"),
  invert: z.literal(false),
});

/** llama.cpp has its ways of splitting text built in, under these names. */
const SPLITTERS = [
  { name: "gpt-2", wholeWordsFirst: false, schema: byteLevel(true) },
  { name: "smollm", wholeWordsFirst: false, schema: sequence(digits, byteLevel(true)) },
  { name: "llama-bpe", wholeWordsFirst: true, schema: sequence(llama3Words, byteLevel(false)) },
];

const processor = z.object({
  single: z.array(z.object({ SpecialToken: z.object({ id: z.string() }).optional() })).optional(),
});

const tokenizerSchema = z.object({
  added_tokens: addedTokensSchema,
  normalizer: z.null(),
  pre_tokenizer: z.unknown(),
  post_processor: processor.extend({ processors: z.array(processor).optional() }).nullable(),
  model: z.object({
    type: z.literal("BPE"),
    byte_fallback: z.literal(false).optional(),
    ignore_merges: z.boolean().default(false),
    vocab: vocabSchema,
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
  }),
});
type Tokenizer = z.output<typeof tokenizerSchema>;

const tokenName = z
  .union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)])
  .nullish();
const namedTemplates = z
  .array(z.object({ name: z.string(), template: z.string() }))
  .transform((templates) => templates.find(({ name }) => name === "default")?.template);
const settingsSchema = z.object({
  bos_token: tokenName,
  eos_token: tokenName,
  chat_template: z.union([z.string(), namedTemplates]).nullish(),
});

function splitterOf({ pre_tokenizer, model }: Tokenizer): string {
  const splitter = SPLITTERS.find(({ schema }) => schema.safeParse(pre_tokenizer).success);
  if (splitter?.wholeWordsFirst === model.ignore_merges) return splitter.name;
  throw new UnsupportedModel("its tokenizer splits text in a way that cannot be converted");
}

function addsStartToken({ post_processor }: Tokenizer, start: string | null | undefined): boolean {
  const layout = (post_processor?.processors ?? [post_processor]).flatMap((step) => step?.single ?? []);
  const added = layout.flatMap(({ SpecialToken }) => SpecialToken?.id ?? []);
  if (added.length === 0) return false;
  if (added.length === 1 && layout[0]?.SpecialToken?.id === start) return true;
  throw new UnsupportedModel("its tokenizer adds tokens other than a start token");
}

/** The tokenizer and chat template of a model with byte-level byte-pair encoding. */
export function bytePairMetadata(folder: string, vocabularySize: number, stopIds: number[]): Metadata {
  const tokenizer = readConfig(folder, "tokenizer.json", tokenizerSchema);
  const settings = readConfig(folder, "tokenizer_config.json", settingsSchema);
  const { tokens, types } = listTokens(tokenizer, vocabularySize);
  const idOf = (token?: string | null): number[] => (token && tokens.includes(token) ? [tokens.indexOf(token)] : []);
  const [eos, eot, eom, ...more] = new Set([...idOf(settings.eos_token), ...stopIds]);
  if (eos === undefined || more.length > 0) throw new UnsupportedModel("it does not have one to three stop tokens");
  const templateFile = join(folder, "chat_template.jinja");
  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": splitterOf(tokenizer),
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": { integers: types },
    "tokenizer.ggml.merges": tokenizer.model.merges,
    "tokenizer.ggml.bos_token_id": idOf(settings.bos_token)[0] ?? eos,
    "tokenizer.ggml.eos_token_id": eos,
    "tokenizer.ggml.eot_token_id": eot,
    "tokenizer.ggml.eom_token_id": eom,
    "tokenizer.ggml.add_bos_token": addsStartToken(tokenizer, settings.bos_token),
    "tokenizer.chat_template": existsSync(templateFile)
      ? readText(templateFile)
      : (settings.chat_template ?? undefined),
  };
}
