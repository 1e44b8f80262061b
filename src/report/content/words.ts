const LIST = new Intl.ListFormat("en-GB");

export function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}

/** Such as `a, b and c`, each once. */
export function listOf(words: string[]): string {
  return LIST.format(distinct(words));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as `20` or `20 to 24`. */
export function rangeOf(numbers: number[]): string {
  const sorted = numbers.toSorted((a, b) => a - b);
  return distinct([sorted[0], sorted.at(-1)].map((end) => end?.toLocaleString("en"))).join(" to ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An option's name, such as `maxTurns`, as words. */
export function spelt(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

export function sentence(text: string): string {
  return /[.!?]$/.test(text.trimEnd()) ? text : `${text}.`;
}
