import { z } from "zod";
import { readTier } from "./tiers.js";

export const optionsSchema = z.object({
  tier: z.string().default("e4d1").meta({
    description: "Track and difficulty, such as e4d1, d2p2 or 5n1c. By default those three, or all in --data",
  }),
  solver: z.enum(["cot"]).default("cot").meta({ description: "How the model is asked" }),
  mode: z.enum(["nl_only"]).default("nl_only").meta({ description: "How the evidence is presented" }),
  set: z.enum(["main", "scaling"]).optional().meta({ description: "Which released task sets to read (default: main)" }),
});

export type Options = z.output<typeof optionsSchema>;

export function normalize(options: Options): Options | undefined {
  return { ...options, tier: readTier(options.tier)?.name ?? options.tier };
}
