import { existsSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { readJson } from "../../../io/json.js";
import { describeIssues } from "../../../io/validate.js";
import { UnsupportedModel } from "../cannot-load.js";
import type { Metadata, Tensor } from "./gguf.js";

/** Where a stored tensor goes in the GGUF file. */
export interface Placement {
  name: string;
  /** Rows of one attention head, where they must be put in llama.cpp's rotary order. */
  rotaryRows?: number;
}

/** All that can be known of a conversion before the weights are fetched. */
export interface Architecture {
  metadata: Metadata;
  /** Undefined for a tensor that is not known; "unused" for one that plays no part in the result. */
  place(storedName: string): Placement | "unused" | undefined;
  /** Tensors without which llama.cpp would run, but give other results. */
  required?: string[];
  computed?: Tensor[];
}

/** The schemas list what converts exactly, so anything else is unsupported. A missing file reads as `{}`. */
export function readConfig<Schema extends z.ZodType>(folder: string, name: string, schema: Schema): z.output<Schema> {
  const path = join(folder, name);
  const found = existsSync(path);
  const result = schema.safeParse(found ? readJson(path) : {});
  if (result.success) return result.data;
  if (!found) throw new UnsupportedModel(`it has no ${name}`);
  throw new UnsupportedModel(`its ${name} is not of a kind that can be converted (${describeIssues(result.error)})`);
}

/** Renames `PREFIX.N.part.weight` to `blk.N.new_part.weight`, and a part outside the layers likewise. */
export function renameTensor(name: string, layerPrefix: string, parts: Record<string, string>): string | undefined {
  const path = name.startsWith(layerPrefix) ? name.slice(layerPrefix.length) : name;
  const [, layer, part = "", kind] = /^(?:(\d+)\.)?(.+)\.(weight|bias)$/.exec(path) ?? [];
  if (!Object.hasOwn(parts, part)) return undefined;
  return `${layer === undefined ? "" : `blk.${layer}.`}${parts[part]}.${kind}`;
}
