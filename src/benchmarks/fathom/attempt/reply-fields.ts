import { z } from "zod";

/** Models often quote their booleans. */
export const flag = z.union([z.boolean(), z.stringbool()]);

const entry = z.union([z.string(), z.object({ question: z.string() }).transform(({ question }) => question)]).catch("");

/** A list of texts without the blank ones. One text alone is a list of one, and anything else an empty list. */
export const texts = z
  .union([z.array(entry), z.string().transform((text) => [text])])
  .catch([])
  .transform((list) => list.map((text) => text.trim()).filter(Boolean));
