const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  u: "\u0306",
  ".": "\u0307",
  '"': "\u0308",
  r: "\u030A",
  H: "\u030B",
  v: "\u030C",
  d: "\u0323",
  c: "\u0327",
  k: "\u0328",
};
const LETTERS = new Map(
  "ss:ß o:ø O:Ø l:ł L:Ł aa:å AA:Å ae:æ AE:Æ oe:œ OE:Œ i:i j:j textendash:– textemdash:— textquoteright:’ textquotesingle:' ldots:…"
    .split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);
const FORMATTING =
  /^(?:text[a-z]*|math[a-z]*|emph|em|it|bf|sc|rm|tt|url|mbox|ensuremath|relax|protect|mkbib[a-z]*|enquote)$/;

/** LaTeX as plain text. An unknown command, such as `\alpha`, leaves its name. */
export function fromLatex(latex: string): string {
  return latex
    .replace(
      /\\([`'^~=."]|[urHvdck](?![a-zA-Z])) ?\{?\\?([a-zA-Z])/g,
      (_all, accent, letter) => letter + ACCENTS[accent],
    )
    .replace(
      /\\([a-zA-Z]+)( ?)/g,
      (_all, name, space) => LETTERS.get(name) ?? (FORMATTING.test(name) ? "" : name + space),
    )
    .replace(/\\([&%_#$ ])|\\.|[{}$]/g, "$1")
    .replace(/~|\s+/g, " ")
    .replaceAll("---", "—")
    .replaceAll("--", "–")
    .normalize("NFC")
    .trim();
}
