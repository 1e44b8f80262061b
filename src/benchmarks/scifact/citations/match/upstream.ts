/** SciFactCheck's published test of a title, which rests on Python's `difflib.SequenceMatcher`. */

const THRESHOLD = 0.8;
const POPULAR_FROM_LENGTH = 200;

interface Ranges {
  aLow: number;
  aHigh: number;
  bLow: number;
  bHigh: number;
}

function normalized(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\P{ASCII}/gu, "")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}

/** In a long text, difflib starts no match on a character that makes up more than 1% of it. */
function placesOf(b: string): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (const [index, char] of [...b].entries()) places.set(char, [...(places.get(char) ?? []), index]);
  if (b.length < POPULAR_FROM_LENGTH) return places;
  return new Map([...places].filter(([, indices]) => indices.length <= Math.floor(b.length / 100) + 1));
}

function matchedLength(a: string, b: string, places: Map<string, number[]>, ranges: Ranges): number {
  const { aLow, aHigh, bLow, bHigh } = ranges;
  let [i, j, size] = [aLow, bLow, 0];
  let runs = new Map<number, number>();
  for (let at = aLow; at < aHigh; at++) {
    const next = new Map<number, number>();
    for (const place of places.get(a.charAt(at)) ?? []) {
      if (place < bLow || place >= bHigh) continue;
      const run = (runs.get(place - 1) ?? 0) + 1;
      next.set(place, run);
      if (run > size) [i, j, size] = [at - run + 1, place - run + 1, run];
    }
    runs = next;
  }
  while (i > aLow && j > bLow && a[i - 1] === b[j - 1]) [i, j, size] = [i - 1, j - 1, size + 1];
  while (i + size < aHigh && j + size < bHigh && a[i + size] === b[j + size]) size++;
  if (size === 0) return 0;
  const left = matchedLength(a, b, places, { aLow, aHigh: i, bLow, bHigh: j });
  return left + size + matchedLength(a, b, places, { aLow: i + size, aHigh, bLow: j + size, bHigh });
}

export function upstreamSimilarity(cited: string, candidate: string): number {
  const [a, b] = [normalized(cited), normalized(candidate)];
  if (a === "" || b === "") return 0;
  const ranges = { aLow: 0, aHigh: a.length, bLow: 0, bHigh: b.length };
  return (2 * matchedLength(a, b, placesOf(b), ranges)) / (a.length + b.length);
}

export function upstreamFindsTitle(cited: string, candidates: string[]): boolean {
  return candidates.some((candidate) => upstreamSimilarity(cited, candidate) >= THRESHOLD);
}
