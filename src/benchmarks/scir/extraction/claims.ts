import { nameKey } from "../track.js";

/** The smallest unit in which two formal objects are compared: a clause, a fact, an edge or a number. */
export interface Claim {
  /** Equal for claims that say the same. */
  key: string;
  /** Equal for claims about the same things, so that one can be a distortion of the other. */
  subject: string;
  text: string;
  isNumber?: boolean;
}

/** What a formal object is measured against. */
export interface Reference<Formal = unknown> {
  formal: Formal;
  /** The real name behind each code in the documents. */
  aliases: Record<string, string>;
  /** The writer was not shown what the codes mean. */
  acceptCodes?: boolean;
}

export type Locate = (writtenKey: string, knownKeys: string[]) => string | undefined;

const exactly: Locate = (written, known) => known.find((key) => key === written);

/**
 * Maps the names that a model wrote to the real ones. Where it wrote one thing in two ways, only the commoner is
 * mapped: a solver takes them for two things, so the other is an error.
 */
export function nameResolver(
  written: string[],
  known: { names: string[]; aliases: Record<string, string> },
  locate = exactly,
): (name: string) => string {
  const realOf = new Map(known.names.map((name) => [nameKey(name), name]));
  for (const [code, name] of Object.entries(known.aliases)) realOf.set(nameKey(code), name);
  const uses = new Map<string, number>();
  for (const key of written.map(nameKey)) uses.set(key, (uses.get(key) ?? 0) + 1);
  const spellings = new Map<string, string>();
  const knownKeys = [...realOf.keys()];
  for (const [key] of [...uses].sort((a, b) => b[1] - a[1])) {
    const real = realOf.get(locate(key, knownKeys) ?? "");
    if (real !== undefined && !spellings.has(real)) spellings.set(real, key);
  }
  const resolved = new Map([...spellings].map(([real, key]) => [key, real]));
  return (name) => resolved.get(nameKey(name)) ?? `"${name}"`;
}
