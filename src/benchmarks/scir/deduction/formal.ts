import { z } from "zod";
import { SearchLimitError } from "../track.js";
import { FormulaError, not } from "./logic/formula.js";
import { normaliser } from "./logic/ground.js";
import { parseFormula } from "./logic/parse.js";

const MAX_PREMISES = 2000;

/** The hypothesis is also used negated, which turns its quantifiers round. */
function formulaSchema({ negated }: { negated: boolean }): z.ZodString {
  return z.string().superRefine((text, context) => {
    try {
      const formula = parseFormula(text);
      (negated ? [formula, not(formula)] : [formula]).forEach(normaliser());
    } catch (error) {
      if (!(error instanceof FormulaError || error instanceof SearchLimitError)) throw error;
      context.addIssue({ code: "custom", message: error.message });
    }
  });
}

export const premisesSchema = z.object({ premises: z.array(formulaSchema({ negated: false })).max(MAX_PREMISES) });
export const argumentSchema = premisesSchema.extend({ hypothesis: formulaSchema({ negated: true }) });

export type Argument = z.output<typeof argumentSchema>;

export const VERDICTS = ["True", "False", "Unknown"] as const;
