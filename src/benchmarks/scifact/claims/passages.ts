import { splitSentences } from "../text/sentences.js";
import { distinctBy, oneLine } from "../text/words.js";

/** About 256 tokens, so that five passages and the claim fit a judge with a context of 2,048. */
const MAX_LENGTH = 1100;

function cut(sentence: string): string[] {
  return sentence.match(new RegExp(`.{1,${MAX_LENGTH}}(?: |$)|.{${MAX_LENGTH}}`, "gu"))?.map(oneLine) ?? [];
}

function splitParagraph(paragraph: string): string[] {
  if (paragraph.length <= MAX_LENGTH) return [paragraph];
  const passages: string[] = [];
  let open = "";
  for (const sentence of splitSentences(paragraph).flatMap(cut)) {
    if (open !== "" && open.length + 1 + sentence.length > MAX_LENGTH) {
      passages.push(open);
      open = "";
    }
    open = `${open} ${sentence}`.trimStart();
  }
  return [...passages, open];
}

/** One passage for each paragraph of a source. A long one is divided between sentences. */
export function passagesOf(paragraphs: string[]): string[] {
  return distinctBy(paragraphs.map(oneLine).flatMap(splitParagraph), (passage) => passage);
}
