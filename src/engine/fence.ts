import { hashOf } from "../io/hash.js";

/** Marks text as data for a judge. The tag depends on the text, so the text cannot close it. */
export function fence(name: string, text: string): string {
  const tag = `${name}-${hashOf(text).slice(0, 8)}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}
