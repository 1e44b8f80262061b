import { statSync } from "node:fs";
import { UsageError } from "../../../../errors.js";
import { readBytes, readText } from "../../../../io/files.js";
import { parseJson } from "../../../../io/json.js";
import { isPdf, MAX_PDF_BYTES, readPdf } from "../../text/pdf.js";
import type { ParsedReference } from "../types.js";
import { referencesInPdf } from "./pdf-list.js";
import { MAX_TEXT_BYTES, parseEach, parseText } from "./references.js";

/** A pipe can be read only once, so it is taken for text. */
function pdfBytes(path: string): Buffer | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const bytes = readBytes(path, MAX_PDF_BYTES);
  return isPdf(bytes) || /\.pdf$/i.test(path) ? bytes : undefined;
}

/** The references in a file, in order: a model's reply, a pasted list, a JSON array of strings, BibTeX or a PDF. */
export async function readReferences(
  path: string,
  { signal }: { signal?: AbortSignal } = {},
): Promise<ParsedReference[]> {
  const pdf = pdfBytes(path);
  if (pdf) {
    const references = referencesInPdf(await readPdf(pdf, path, { signal }));
    if (references.length > 0) return parseEach(references, path);
    throw new UsageError(`${path}: no list of references was found. Paste the list into a text file.`);
  }
  const text = readText(path, MAX_TEXT_BYTES);
  const isJson = /\.json$/i.test(path) || /^\[\s{0,100}["{]/.test(text.trimStart());
  return isJson ? parseEach(parseJson(text, path), path) : parseText(text, path);
}
