import { openingNames } from "../parse/names.js";
import { LIST_MARKER, withoutEmphasis } from "../parse/tidy.js";
import { isDated } from "../parse/years.js";
import { opensReference, referencesWithin } from "./entries.js";

const NAMES =
  "references?(?: list| cited| and notes)?|bibliograph(?:y|ie)|works cited|literature(?: cited)?|citations|sources|literatur(?:verzeichnis)?|références|referencias";
const HEADING = new RegExp(String.raw`^(?:#{1,6} )?(?:[\dIVX]{1,4}\.? )?(?:${NAMES}):?$`, "i");
const NEXT_SECTION =
  /^(?:#{1,6} )?(?:[A-Z\d]{1,2}\.? )?(?:appendi(?:x|ces)\b.{0,80}|supplementary (?:materials?|information)|acknowledge?ments?|figure (?:legends|captions)|author contributions)$/i;
const LEAD_IN = /^(?:[^:()]{0,200}\b(?:references?|citations|sources|bibliography)\b[^:()]{0,200}): (?=\S)/i;
const REMARK =
  /^\(?(?:please |note\b|disclaimer|n\.b\.|here (?:are|is) |(?:sure|certainly|okay|of course|sorry)[,!]|these |this |the (?:following|above|references) |below |i (?:\p{Ll}|apolog)|i['’]|as an ai|let me |if you |unfortunately|however,|it is |you )/iu;
const ENDED = /(?:[.;)\]\d]|\/\S{1,200})[*_]{0,2}$/;

interface Line {
  text: string;
  afterBlank: boolean;
  indented: boolean;
}

interface Entry {
  lines: string[];
  marked: boolean;
  dated: boolean;
}

export function isReferencesHeading(line: string): boolean {
  return line.length < 60 && HEADING.test(withoutEmphasis(line));
}

export function isNextSection(line: string): boolean {
  return line.length < 120 && NEXT_SECTION.test(withoutEmphasis(line));
}

function linesOf(text: string): Line[] {
  const raw = text.split(/\r\n?|[\n\f\u2028]/);
  return raw.flatMap((line, index) => {
    const tidy = line.replace(/\s+/g, " ").trim().replace(/^> ?/, "");
    if (!/[\p{L}\p{N}]/u.test(tidy) || tidy.startsWith("```")) return [];
    return [{ text: tidy, afterBlank: !raw[index - 1]?.trim(), indented: /^\s/.test(line) }];
  });
}

/** In a manuscript, only what stands under the heading. A heading with nothing below it is not that heading. */
function referenceSection(lines: Line[]): Line[] {
  const lastDated = lines.findLastIndex((line) => isDated(line.text));
  const start = lines.findIndex((line, index) => index < lastDated && isReferencesHeading(line.text));
  const below = lines.slice(start + 1);
  const end = start < 0 ? -1 : below.findIndex((line) => isNextSection(line.text));
  return (end < 0 ? below : below.slice(0, end)).filter((line) => !isReferencesHeading(line.text));
}

function isHeading(text: string): boolean {
  return (
    /^#{1,6} |^\*\*[^*]{1,100}\*\*$|:\*{0,2}$/.test(text) &&
    !opensReference(text) &&
    !/(?:doi|from|at|https?|\bIn|\d\)?):$/i.test(text)
  );
}

/** The kind of marker that opens a line, such as `[0]` or `-`. */
function markerOf(text: string): string | undefined {
  return LIST_MARKER.exec(text.replace(/^\*\*/, ""))?.[0].replace(/\w+/g, "0").trim();
}

/** A word or an address that was broken at the end of a line is made whole. */
export function joinLines(lines: string[]): string {
  return lines
    .map((line, index) => {
      const next = lines[index + 1];
      const tail = line.slice(-200);
      if (next === undefined) return line;
      const inAddress = /(?:https?:|\b10\.\d{4,9}|doi\.|\b10\.$)\S*$/.test(tail) && !/^https?:|^doi\b/i.test(next);
      if (inAddress && /[/._(:-]$/.test(tail) && (/^[\d\p{Ll}/]/u.test(next) || !tail.endsWith("."))) return line;
      if (inAddress && /^[./]\S|^[\da-z][\w./-]*\d[\w./-]*$/.test(next)) return line;
      if (/\p{Ll}-$/u.test(tail) && /^\p{Ll}/u.test(next)) return line.slice(0, -1);
      return /\S[-–]$/.test(tail) ? line : `${line} `;
    })
    .join("");
}

/** In a list with no markers, whether this line opens a new reference and does not go on with the last. */
function opensUnmarked(entry: Entry, upcoming: Line[], wrapped: boolean): boolean {
  const [line] = upcoming as [Line];
  const previous = (entry.lines.at(-1) ?? "").slice(-220);
  if (/^(?:https?:|doi\b|retrieved |available )/i.test(line.text) && entry.dated)
    return /10\.\d{4,9}\//.test(previous) && /10\.\d{4,9}\//.test(line.text);
  if (
    !wrapped ||
    (REMARK.test(line.text) && /^\p{Lu}/u.test(line.text) && entry.dated && ENDED.test(previous) && !isDated(line.text))
  )
    return true;
  const ahead = upcoming.map(({ text }) => text.slice(0, 300)).join(" ");
  if (!entry.dated) return !opensReference(entry.lines[0] ?? "") && /[.!:]$/.test(previous) && opensReference(ahead);
  return (
    ENDED.test(previous) &&
    !/\b\p{Lu}\.$/u.test(previous) &&
    (opensReference(ahead) || (openingNames(ahead) !== undefined && isDated(ahead) && /\d\.$/.test(previous)))
  );
}

/** Lines were wrapped if some reference breaks off, or has its date on a later line. */
function isWrapped(lines: Line[]): boolean {
  const body = lines.filter(({ text }) => !REMARK.test(text) && !isHeading(text));
  const whole = body.filter(
    ({ text }) => isDated(text) && !/^\p{Ll}+ |[,-]$/u.test(text.slice(0, 20) + text.slice(-1)),
  );
  const opening = body
    .slice(0, 200)
    .filter(
      ({ text }) =>
        openingNames(withoutEmphasis(text.slice(0, 300))) ||
        opensReference(text) ||
        /^(?:https?:|doi|10\.)/i.test(text),
    );
  return (
    Math.min(whole.length / body.length, opening.length / Math.min(200, body.length) + 0.15) < 0.8 &&
    body.every(({ text }) => text.length < 240)
  );
}

function entriesOf(lines: Line[]): Entry[] {
  const wrapped = isWrapped(lines);
  const firstReference = lines.find(
    ({ text }) => isDated(text) || opensReference(text) || (markerOf(text) && !isHeading(text)),
  );
  const marker = firstReference && markerOf(firstReference.text);
  const hanging = !marker && lines.some((line) => line.indented) && firstReference?.indented === false;
  const entries: Entry[] = [];
  let entry: Entry | undefined;
  for (const [index, line] of lines.entries()) {
    if (isHeading(line.text) && (!entry || line.afterBlank || !wrapped || /^[#*]/.test(line.text))) {
      entry = undefined;
      continue;
    }
    const own = markerOf(line.text);
    const marked = own !== undefined && (own === marker || (!line.indented && opensReference(line.text)));
    const continues =
      entry &&
      !marked &&
      !line.afterBlank &&
      (entry.marked
        ? !(entry.dated && REMARK.test(line.text) && /^\p{Lu}/u.test(line.text) && wrapped === false)
        : hanging
          ? line.indented
          : !opensUnmarked(entry, lines.slice(index, index + 4), wrapped));
    if (
      entry?.marked &&
      !marked &&
      line.indented &&
      own !== undefined &&
      !/10\.\d{4,9}\//.test(line.text) &&
      entry.dated
    )
      continue;
    if (!entry || !continues) {
      entry = { lines: [], marked, dated: false };
      entries.push(entry);
    }
    entry.lines.push(line.text);
    entry.dated ||= isDated(line.text);
  }
  return entries;
}

function withoutLeadIn(text: string): string {
  const leadIn = LEAD_IN.exec(text)?.[0];
  if (!leadIn || opensReference(leadIn)) return text;
  return text.slice(leadIn.length).replace(/^\*\* /, "");
}

function isProse(text: string): boolean {
  if (opensReference(text)) return false;
  return REMARK.test(withoutEmphasis(text.slice(0, 60)))
    ? !/10\.\d{4,9}\//.test(text)
    : !isDated(text) && !/https?:/.test(text) && !openingNames(text.slice(0, 300));
}

/** Cuts a model's reply or a pasted list into references, without its headings, preamble and closing remarks. */
export function splitList(text: string): string[] {
  return entriesOf(referenceSection(linesOf(text))).flatMap(({ lines, marked }) => {
    const entry = withoutLeadIn(joinLines(lines));
    return marked || !isProse(entry) ? referencesWithin(entry) : [];
  });
}
