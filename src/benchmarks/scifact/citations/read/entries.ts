import { openingNames } from "../parse/names.js";
import { LIST_MARKER, withoutEmphasis } from "../parse/tidy.js";
import { isDated } from "../parse/years.js";

/** How much of a text is examined to tell whether a reference starts there. */
const LOOKAHEAD = 300;
const AUTHOR_DATE = /^[^\p{Ll}\d][^;()]{1,200}[ .]\((?:\d{4}[a-z]?(?:, [^()]{3,20})?|n\.d\.)\)[.,:]? ?\D{4}/u;
/** "Cambridge, MA: MIT Press" and "Washington, D.C.: ..." look like a name with initials. */
const PLACE = /^[\p{L} .]{2,30}, (?:[A-Z]{2}|[A-Z]\. ?[A-Z]\.) ?: /u;

function head(text: string): string {
  return withoutEmphasis(text.slice(0, LOOKAHEAD)).trimStart().replace(LIST_MARKER, "");
}

/** Whether the text opens as only a reference does. */
export function opensReference(text: string): boolean {
  const start = head(text);
  if (PLACE.test(start)) return false;
  const names = openingNames(start);
  if (names?.certain)
    return !/^\.? ?(?:\d{1,3}\b|\(Eds?\.\),)|\(Eds?\.\), $/.test(start.slice(Math.max(0, names.end - 7)));
  const spelledOut =
    names !== undefined &&
    /^(?:\.|(?<=\.)) (?:[“"\p{Lu}]|\(?\d{4}\)?\. )/u.test(start.slice(names.end - 1).replace(/^[^.]/, "")) &&
    start.slice(0, names.end).includes(",");
  return spelledOut || AUTHOR_DATE.test(start);
}

/** Gathers pieces into references: one ends where it has its date and `opens` says that the next begins. */
function gather(pieces: string[], joint: string, opens: (index: number) => boolean): string[] {
  const groups: string[][] = [];
  let dated = false;
  for (const [index, piece] of pieces.entries()) {
    if (index === 0 || (dated && opens(index))) {
      groups.push([]);
      dated = false;
    }
    groups.at(-1)?.push(piece);
    dated ||= isDated(piece);
  }
  return groups.map((group) => group.join(joint));
}

/** Semicolons also part authors, and a year from its volume, so most of them end nothing. */
function atSemicolons(text: string): string[] {
  const pieces = text.split(";");
  return gather(pieces, ";", (index) => {
    const piece = head(pieces[index] ?? "");
    if (/^\d|^[\d#\p{Ll}-]\S*$/u.test(piece)) return false;
    const following = pieces
      .slice(index, index + 12)
      .join(";")
      .slice(0, 2 * LOOKAHEAD);
    const afterDate = isDated((pieces[index - 1] ?? "").slice(-LOOKAHEAD));
    return (
      opensReference(following) ||
      (afterDate && openingNames(piece) !== undefined && piece.length > 40 && isDated(piece))
    );
  });
}

/** "1. Ames … 2. Bell …" on one line. Only a number that continues the count is a marker. */
function atNumbers(text: string): string[] {
  const first = /^([[(]?)(\d{1,3})([\]).]) /.exec(text);
  if (!first) return [text];
  const entries: string[] = [];
  let next = Number(first[2]) + 1;
  let start = 0;
  for (const { 1: open, 2: number, 3: close, index } of text.matchAll(
    /(?<=[.;)\d] )([[(]?)(\d{1,4})([\]).]) (?=[*\p{L}])/gu,
  )) {
    if (open !== first[1] || close !== first[3] || Number(number) !== next) continue;
    if (!isDated(text.slice(Math.max(start, index - 4 * LOOKAHEAD), index))) continue;
    entries.push(text.slice(start, index));
    start = index;
    next++;
  }
  return [...entries, text.slice(start)];
}

/** Author-year references run together with nothing but a space between them. */
function atAuthors(text: string): string[] {
  const pieces = text.split(/(?<=[\p{Ll}\d)]{2}\.|\d\.|\/\S{1,200}) (?=\p{Lu}[\p{L}'’-]{1,30}, \p{Lu}\.)/u);
  return gather(pieces, " ", (index) => AUTHOR_DATE.test(head(pieces[index] ?? "")));
}

/** The references within one entry of a list, or one paragraph. */
export function referencesWithin(entry: string): string[] {
  return atNumbers(entry)
    .flatMap(atSemicolons)
    .flatMap(atAuthors)
    .map((reference) => reference.trim().replace(/ ?;$/, ""))
    .filter((reference) => /[\p{L}\p{N}]/u.test(reference));
}
