import { z } from "zod";
import { UsageError } from "../../../../errors.js";
import { MEGABYTE } from "../../../../io/files.js";
import { parseJson } from "../../../../io/json.js";
import { validate } from "../../../../io/validate.js";
import { parseReference } from "../parse/reference.js";
import type { ParsedReference } from "../types.js";
import { isBibtex, parseBibtex } from "./bibtex.js";
import { splitList } from "./list.js";

export const MAX_TEXT_BYTES = 10 * MEGABYTE;
const MAX_REFERENCES = 20_000;
const MAX_LINES = 100_000;
const strings = z.array(z.string());

function withinLimit<T>(references: T[], source: string): T[] {
  if (references.length <= MAX_REFERENCES) return references;
  throw new UsageError(`${source}: more than the limit of ${MAX_REFERENCES} references`);
}

/** Reasoning is not the answer, and a block that never closes leaves none. */
function withoutReasoning(text: string): string {
  const answer = text.split("</think>").at(-1) ?? "";
  return answer.split("<think>", 1)[0] ?? "";
}

/** Models also answer with a JSON array, alone or as an object's one list, and often in a code fence. */
function jsonStrings(text: string): string[] | undefined {
  const json = text
    .trim()
    .replace(/^```\w*|```$/g, "")
    .trim();
  if (!/^[[{]/.test(json)) return undefined;
  try {
    const value = parseJson(json, "");
    return strings.safeParse(Array.isArray(value) ? value : Object.values(value as object).find(Array.isArray)).data;
  } catch {
    return undefined;
  }
}

/** Each string of an array is one reference, whatever it holds. */
export function parseEach(references: unknown, source: string): ParsedReference[] {
  return withinLimit(validate(strings, references, source), source).map(parseReference);
}

/** The references in a model's reply, a pasted list, a JSON array or BibTeX, in order. `source` names it in errors. */
export function parseText(text: string, source: string): ParsedReference[] {
  if (text.length > MAX_TEXT_BYTES) {
    throw new UsageError(`${source}: larger than the limit of ${MAX_TEXT_BYTES / MEGABYTE} MB`);
  }
  const answer = withoutReasoning(text);
  const listed = jsonStrings(text) ?? jsonStrings(answer);
  if (listed) return parseEach(listed, source);
  if (isBibtex(answer)) return withinLimit(parseBibtex(answer), source);
  if (answer.split(/[\n;]/, MAX_LINES + 1).length > MAX_LINES) {
    throw new UsageError(`${source}: more than the limit of ${MAX_LINES} lines and semicolons`);
  }
  return withinLimit(splitList(answer), source).map(parseReference);
}

/** Reads a model's reply, a pasted list, BibTeX, or an array of strings, each of which is one reference. */
export function parseReferences(input: string | readonly string[]): ParsedReference[] {
  return typeof input === "string" ? parseText(input, "references") : parseEach(input, "references");
}
