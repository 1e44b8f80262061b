import { basename } from "node:path";
import { UsageError } from "../../../errors.js";
import { UnsupportedModel } from "../cannot-load.js";
import { isWeightType, WEIGHT_TYPES, type WeightType } from "../convert/floats.js";
import type { ModelName } from "./name.js";

/** The files of a repository or folder that make up one model. */
export type Choice =
  | { format: "gguf"; weights: string[] }
  | { format: "safetensors"; weights: string[]; configs: string[]; type?: WeightType };

const PART = /-\d{5}-of-(\d{5})(?=\.\w+$)/;
/** Where there are several and none is named: the usual one nearest to the original weights. */
const PREFERRED = ["Q8_0", "Q4_K_M"];
const CONFIGS = [
  "config.json",
  "generation_config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "chat_template.jinja",
  "modules.json",
  "sentence_bert_config.json",
  "1_Pooling/config.json",
];

/** All the parts of the model that a file belongs to, in order. */
export function partsOf(file: string): string[] {
  const total = PART.exec(file)?.[1];
  if (!total) return [file];
  return Array.from({ length: Number(total) }, (_, index) =>
    file.replace(PART, `-${String(index + 1).padStart(5, "0")}-of-${total}`),
  );
}

function isVariant(file: string, variant: string): boolean {
  const [path, wanted] = [file.toLowerCase(), variant.toLowerCase()];
  if (path === wanted || basename(path) === wanted) return true;
  const stem = basename(path).replace(PART, "");
  return stem === `${wanted}.gguf` || [..."-._"].some((mark) => stem.endsWith(`${mark}${wanted}.gguf`));
}

function matching(models: string[], variant: string | undefined): string[] {
  if (variant) return models.filter((file) => isVariant(file, variant));
  if (models.length === 1) return models;
  return PREFERRED.map((one) => matching(models, one)).find((found) => found.length > 0) ?? [];
}

function wholeModel(first: string, files: string[], { location }: ModelName): string[] {
  const parts = partsOf(first);
  const missing = parts.find((part) => !files.includes(part));
  if (missing) throw new UsageError(`${location} lacks ${missing}, a part of its weights`);
  return parts;
}

export function chooseFiles(files: string[], name: ModelName): Choice {
  const { location, variant } = name;
  const isModel = (file: string): boolean => /\.gguf$/i.test(file) && !/mmproj|imatrix\.gguf$/i.test(basename(file));
  const ggufs = [...new Set(files.filter(isModel).map((file) => partsOf(file)[0] as string))].sort();
  const [gguf, ...others] = matching(ggufs, variant);
  if (gguf && others.length === 0) return { format: "gguf", weights: wholeModel(gguf, files, name) };

  const stored = files.toSorted().find((file) => file.replace(PART, "") === "model.safetensors");
  const type = variant?.toUpperCase();
  if (stored && !gguf && (type === undefined || isWeightType(type))) {
    const configs = CONFIGS.filter((file) => files.includes(file));
    return { format: "safetensors", weights: wholeModel(stored, files, name), configs, type };
  }
  if (ggufs.length > 0) {
    const cause = variant && !gguf ? `has no ${variant} file` : "has several GGUF files";
    throw new UsageError(
      `${location} ${cause}. Name one, as in local/${location}:${ggufs[0]}\n  ${ggufs.join("\n  ")}`,
    );
  }
  if (!stored) throw new UnsupportedModel("it has neither GGUF files nor model.safetensors");
  const types = Object.keys(WEIGHT_TYPES).join(", ");
  throw new UsageError(`${location} has safetensors weights, which convert to ${types}, and not to ${variant}`);
}
