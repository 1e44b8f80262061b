import { z } from "zod";
import { UnsupportedModel } from "../cannot-load.js";

export const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4, unused: 5 };

export const vocabSchema = z.record(z.string(), z.int().min(0));
export const addedTokensSchema = z.array(
  z.object({
    id: z.int().min(0),
    content: z.string(),
    special: z.boolean(),
    lstrip: z.literal(false).optional(),
    rstrip: z.literal(false).optional(),
  }),
);

interface Tokenizer {
  model: { vocab: z.output<typeof vocabSchema> };
  added_tokens: z.output<typeof addedTokensSchema>;
}

/** Tokens in the order of their ids. A model may have more rows than its tokenizer has tokens. */
export function listTokens({ model, added_tokens }: Tokenizer, size: number): { tokens: string[]; types: number[] } {
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPES.unused);
  const put = (id: number, token: string, type: number): void => {
    if (id >= size) throw new UnsupportedModel("its tokenizer has more tokens than its weights");
    [tokens[id], types[id]] = [token, type];
  };
  for (const [token, id] of Object.entries(model.vocab)) put(id, token, TOKEN_TYPES.normal);
  for (const { id, content, special } of added_tokens) {
    put(id, content, special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined);
  }
  return { tokens, types };
}
