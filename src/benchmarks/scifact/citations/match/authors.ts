import { PARTICLES } from "../parse/names.js";
import type { Person } from "../sources/work.js";
import { contentWords, withinEdits, wordsOf } from "./words.js";

const IGNORED = new Set(
  `${PARTICLES}|jr|sr|ii|iii|2nd|3rd|ed|eds|editor|editors|hrsg|dir|others|the|md|phd`.split("|"),
);
const BETWEEN = /[,;&…]| and | und |\bet\.? al\b|\. \. \.|\.\.\./i;
const INITIALS = /(?<![\p{L}\p{M}'’])(?:\p{Lu}\p{Ll}?\.|\p{Lu}{1,3}(?![\p{L}\p{M}'’]))/gu;
/** One garbled name in a long list is a slip, and not another team. */
const NAMES_FOR_ONE_MISS = 6;

interface Names {
  family: string[];
  given: string[];
}

function sameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.replace(/([aou])e/g, "$1");
  return (
    withinEdits(plain(a), plain(b), Math.min(a.length, b.length) >= 5 ? 1 : 0) ||
    (a.length >= 5 && withinEdits(a, b, 1) && b.length >= 5)
  );
}

function namesOf({ family, given }: Person): Names {
  const words = wordsOf(family);
  const telling = words.filter((word) => !IGNORED.has(word) && word.length > 1);
  const dropped = wordsOf(family.replace(/[^ -~]/g, "")).join("");
  const acronym =
    words.length > 2
      ? [
          contentWords(words)
            .map((word) => word[0])
            .join(""),
        ]
      : [];
  // A body's name is made of common words, any of which another body has too.
  const parts = given === "" && words.length > 3 ? words.slice(0, 1) : telling;
  return { family: [...parts, words.join(""), dropped, ...acronym], given: wordsOf(given) };
}

/** The words of each cited name. Capitals are initials only beside a longer word: "LI, J." has a surname. */
function citedNames(authors: string): { words: string[]; onlyCapitals: boolean }[] {
  return authors.split(BETWEEN).flatMap((piece) => {
    const telling = wordsOf(piece.replace(INITIALS, " ")).filter((word) => !IGNORED.has(word) && word.length > 1);
    const words = wordsOf(piece).filter((word) => word.length > 1);
    const all = [...words, words.join(""), telling.join("")].filter(Boolean);
    return words.length === 0 ? [] : [{ words: all, onlyCapitals: telling.length === 0 }];
  });
}

/** Whether the cited names are the work's: all of them, with its first author among them. Undefined if unknown. */
export function sameAuthors(authors: string | null, people: Person[]): boolean | undefined {
  const cited = citedNames(authors ?? "");
  if (cited.length === 0 || people.length === 0 || /^anon/i.test(authors ?? "")) return undefined;
  const known = people.map(namesOf);
  const shares = (words: string[], names: string[]): boolean =>
    words.some((word) => names.some((name) => sameName(word, name)));
  const isAuthor = (words: string[]): boolean => known.some(({ family }) => shares(words, family));
  const found = cited.filter(({ words }) => isAuthor(words));
  const strangers = cited.filter(({ words, onlyCapitals }, index) => {
    if (onlyCapitals || isAuthor(words) || known.some(({ given }) => shares(words, given))) return false;
    // After "Family," comes a given name, of which the source may have only the initial.
    const previous = cited[index - 1]?.words ?? [];
    const isGiven = known.some(
      ({ family, given }) => shares(previous, family) && (given[0]?.[0] ?? words[0]?.[0]) === words[0]?.[0],
    );
    return (
      !(isGiven && !/\p{L}{2},? \p{Lu}\b/u.test(authors?.slice(0, 40) ?? "")) &&
      !words.some((word) => /^(?:group|consortium|collaboration|investigators)$/.test(word))
    );
  });
  // Sources list a consortium first where citations start with a person.
  const leads = [known[0], known[people.findIndex(({ given }) => given !== "")]];
  const hasLead = leads.some(
    (lead) =>
      lead &&
      cited.some(({ words }) =>
        shares(words, [...lead.family, ...(people.length === 1 || found.length > 0 ? [] : lead.given)]),
      ),
  );
  return hasLead && strangers.length <= Math.floor(found.length / NAMES_FOR_ONE_MISS);
}
