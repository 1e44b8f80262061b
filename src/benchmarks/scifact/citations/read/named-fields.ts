import { LIST_MARKER, withoutEmphasis } from "../parse/tidy.js";
import type { ParsedReference } from "../types.js";
import { type Fields, fieldName, isFieldName, isTitleName, referenceFromFields } from "./fields.js";
import type { Line } from "./lines.js";
import { opensReference } from "./openings.js";

const LABEL = /^([\p{L}/() ]{2,24}): ?(.*)$/u;
const MAX_LABELS = 30;

/** What stands on the lines from `start`, and how many it takes. */
type Reader = (lines: Line[], start: number) => { read: Line[]; length: number } | undefined;

const lineOf = (reference: ParsedReference): Line => ({
  text: reference.text,
  afterBlank: true,
  indented: false,
  reference,
});

function bare({ text }: Line): string {
  return withoutEmphasis(text.replace(/^#{1,6} /, "").replace(LIST_MARKER, "")).replace(LIST_MARKER, "");
}

function cellsOf(line: Line | undefined): string[] | undefined {
  return line?.text.startsWith("|") ? line.text.replace(/^\| ?| ?\|$/g, "").split(/ ?\| ?/) : undefined;
}

const isHeader = (cells: string[]): boolean => cells.map(fieldName).filter(isFieldName).length > 1;

/** A Markdown table. Where no column is the title's, a row's cells are read as the sentences of a reference. */
const table: Reader = (lines, start) => {
  const header = cellsOf(lines[start]);
  if (!header) return undefined;
  const names = header.map(fieldName);
  const headed = isHeader(header) || !/\d{4}/.test(header.join());
  const read: Line[] = [];
  let end = start + Number(headed);
  for (let cells = cellsOf(lines[end]); cells && !isHeader(cells); cells = cellsOf(lines[++end])) {
    const text = cells.filter((cell) => !/^\d{0,3}$/.test(cell)).map((cell) => cell.replace(/\.$/, ""));
    const fields = new Map(cells.map((cell, column) => [names[column] ?? "", cell]));
    const line = { text: text.join(". "), afterBlank: true, indented: false };
    read.push(isHeader(header) && names.some(isTitleName) ? lineOf(referenceFromFields(fields, line.text)) : line);
  }
  return { read, length: end - start };
};

function labelOf(line: Line | undefined): [name: string, value: string] | undefined {
  const [, label, value = ""] = (line?.text.includes(":") && LABEL.exec(bare(line))) || [];
  return label === undefined ? undefined : [fieldName(label), value];
}

/** Lines such as "Authors: …" and "Year: …", among which or above which stands the title. */
const labelled: Reader = (lines, start) => {
  const first = lines[start] as Line;
  const titleAbove = !isFieldName(labelOf(first)?.[0] ?? "");
  if (titleAbove && (!isFieldName(labelOf(lines[start + 1])?.[0] ?? "") || opensReference(first.text)))
    return undefined;
  const fields: Fields = new Map(titleAbove ? [["title", bare(first)]] : []);
  let end = start + Number(titleAbove);
  for (let label = labelOf(lines[end]); label && end - start < MAX_LABELS; label = labelOf(lines[++end])) {
    const { indented, afterBlank, text } = lines[end] as Line;
    if (end > start && !indented && (/^[#*[]*\d/.test(text) || (afterBlank && !isFieldName(label[0])))) break;
    // A line above a labelled title is only a heading.
    if (titleAbove && isTitleName(label[0]) && !afterBlank) return { read: [], length: 1 };
    const name = isTitleName(label[0]) ? "title" : label[0];
    if (fields.has(name)) break;
    fields.set(name, label[1]);
  }
  const reference = fields.size > 1 ? referenceFromFields(fields, first.text) : undefined;
  const isWhole = reference?.title && (reference.authors || (!titleAbove && (reference.year || reference.doi)));
  return reference && isWhole ? { read: [lineOf(reference)], length: end - start } : undefined;
};

/** The lines, with each reference that is given as a table's row or as labelled fields read into one. */
export function withNamedFields(lines: Line[]): Line[] {
  const result: Line[] = [];
  for (let at = 0; at < lines.length; ) {
    const { read, length } = table(lines, at) ?? labelled(lines, at) ?? { read: lines.slice(at, at + 1), length: 1 };
    for (const line of read) result.push(line);
    at += length;
  }
  return result;
}
