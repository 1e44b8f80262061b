const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
  ndash: "–",
  mdash: "—",
  lsquo: "‘",
  rsquo: "’",
  ldquo: "“",
  rdquo: "”",
};
const TAG = /<\/?[a-z][a-z\d:-]{0,30}(?:\s[^<>=]{1,40}=[^<>]{0,300})?\s?\/?>/gi;

function decodeEntity(entity: string, name: string): string {
  if (!name.startsWith("#")) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] as string) : entity;
  const code = Number(name.replace(/^#/, "0"));
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

function decodeEntities(text: string): string {
  return text.replace(/&(#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,6});/gi, decodeEntity);
}

/** Text without HTML or JATS tags. Publishers often escape their markup twice. */
export function withoutMarkup(text: string): string {
  return decodeEntities(decodeEntities(text))
    .replace(/<subtitle>/gi, ": ")
    .replace(TAG, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Drops the given characters from both ends. A regular expression for this is quadratic. */
export function trimmed(text: string, leading: string, trailing = leading): string {
  let start = 0;
  let end = text.length;
  while (start < end && leading.includes(text.charAt(start))) start++;
  while (end > start && trailing.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
