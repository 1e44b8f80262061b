import { findDoi } from "../parse/doi.js";
import { unparsedReference } from "../parse/reference.js";
import { withoutEmphasis } from "../parse/tidy.js";
import type { ParsedReference } from "../types.js";

/** What labels, column headings, JSON keys and RIS tags call each field. Earlier names are preferred. */
const NAMES = {
  authors: ["authors", "author", "author s", "by", "au", "a1", "editors", "editor"],
  year: ["year", "publication year", "py", "y1", "date", "publication date", "published", "issued", "da"],
  title: ["title", "paper title", "article title", "book title", "ti", "t1", "paper", "article", "book"],
  venue: [
    ...["journal", "venue", "published in", "journal publisher", "container title", "conference", "publication"],
    ...["publication title", "source title", "jf", "jo", "t2", "ja", "source", "publisher", "pb"],
  ],
  volume: ["volume", "vl"],
  pages: ["pages", "page", "sp"],
  doi: ["doi", "do", "link", "url", "ur"],
};
const KNOWN = new Set(Object.values(NAMES).flat());
const MAX_FIELD_LENGTH = 2000;

/** Values under their names, as `fieldName` gives them. */
export type Fields = Map<string, string>;

export function fieldName(label: string): string {
  return label
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}

export const isFieldName = (name: string): boolean => KNOWN.has(name);
export const isTitleName = (name: string): boolean => NAMES.title.includes(name);

/** `details` is the venue with whatever follows it. The reference's `text` is its fields written out. */
export function writtenOut(fields: Omit<ParsedReference, "text">, details: string): ParsedReference {
  const { authors, year, title, doi } = fields;
  const parts = [[authors, year && `(${year})`].filter(Boolean).join(" "), title, details, doi && `doi:${doi}`];
  return { text: parts.filter(Boolean).join(". "), ...fields };
}

function plain(value: string): string {
  const text = withoutEmphasis(value.slice(0, MAX_FIELD_LENGTH).replace(/\s+/g, " ")).trim();
  return /^(?:[-–—?]*|n\/a|none|null|unknown)$/i.test(text) ? "" : text.replace(/^["“]([^"“”]+?)[.,]?["”]$/, "$1");
}

/** A reference that came with its fields named. `label` stands for one that has none of them. */
export function referenceFromFields(fields: Fields, label: string): ParsedReference {
  const all = (field: keyof typeof NAMES): string[] =>
    NAMES[field].map((name) => plain(fields.get(name) ?? "")).filter(Boolean);
  const [[authors = null], [title], [place = ""]] = [all("authors"), all("title"), all("venue")];
  const dated = [
    ...all("year"),
    ...(place.match(/(?<=[( ])\d{4}(?=\)|\.?$)/) ?? []),
    ...(authors?.match(/\d{4}/) ?? []),
  ];
  const parsed = {
    authors: authors?.replace(/,? \(?\d{4}[a-z]?\)?\.?$/, "") || null,
    year: /(?<!\d)\d{4}(?!\d)/.exec(dated.join(" "))?.[0] ?? null,
    title: title?.replace(/^\[(.+)\]\(http\S+\)$/, "$1") ?? null,
    venue: place.split(/,? \(?(?:vol\. )?\d/i, 1)[0] || null,
    doi: findDoi([...all("doi"), place, title].join(" "))?.doi ?? null,
  };
  const reference = writtenOut(parsed, [place, all("volume")[0], all("pages")[0]].filter(Boolean).join(", "));
  return reference.text ? reference : unparsedReference(label);
}
