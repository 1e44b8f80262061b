import { isDated } from "../parse/years.js";
import { LOOKAHEAD, opensReference, opensWithAuthorAndDate, opensWithNames } from "./openings.js";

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
    const piece = (pieces[index] ?? "").slice(0, LOOKAHEAD).trim();
    const following = pieces.slice(index, index + 12).map((next) => next.slice(0, LOOKAHEAD));
    if (!/\p{L}{2}/u.test(piece)) return false;
    if (opensReference(following.join(";"))) return true;
    const previous = (pieces[index - 1] ?? "").slice(-LOOKAHEAD);
    if (piece.length < 30 || !isDated(piece)) return false;
    return /[\d)\p{Ll}]{2}\.$|\d\.$/u.test(previous)
      ? !/^\d{4}\b/.test(piece)
      : isDated(previous) && opensWithNames(piece);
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
  const pieces = text.split(
    / (?=(?:\p{Ll}{2,3} ){0,2}\p{Lu}[\p{L}'’-]{1,30}, \p{Lu}\.)(?<=[\p{Ll}\d)]{2}\. |\d\. |\/\S{1,200} )/u,
  );
  return gather(pieces, " ", (index) => opensWithAuthorAndDate(pieces[index] ?? ""));
}

/** DOIs with nothing but commas or spaces between them. */
function atDois(text: string): string[] {
  const pieces = text.split(/(?<!doi:)[,;]? /i);
  const areDois = pieces.every((piece) => /^(?:doi: ?|https?:\/\/(?:dx\.)?doi\.org\/)?10\.\d{4,9}\//i.test(piece));
  return areDois ? pieces : [text];
}

/** The references within one entry of a list, or one paragraph. */
export function referencesWithin(entry: string): string[] {
  return atNumbers(entry)
    .flatMap(atDois)
    .flatMap(atSemicolons)
    .flatMap(atAuthors)
    .map((reference) => reference.trim().replace(/ ?;$/, ""))
    .filter((reference) => /[\p{L}\p{N}]/u.test(reference));
}
