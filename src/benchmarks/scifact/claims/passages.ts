import { isComplete, splitSentences } from "../text/sentences.js";
import { distinctBy, oneLine } from "../text/words.js";

/** About 256 tokens, so that five passages and the claim fit a judge with a context of 2,048. */
const MAX_LENGTH = 1100;
const MAX_HEADING_LENGTH = 200;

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

/** Alone, a heading would rank high for naming the concept, and would prove nothing. */
function withHeadings(paragraphs: string[]): string[] {
  const joined: string[] = [];
  let open = "";
  for (const paragraph of paragraphs) {
    open = `${open} ${paragraph}`.trimStart();
    if (open.length <= MAX_HEADING_LENGTH && !isComplete(paragraph)) continue;
    joined.push(open);
    open = "";
  }
  return open === "" ? joined : [...joined, open];
}

/** One passage for each paragraph of a source. A long one is divided between sentences. */
export function passagesOf(paragraphs: string[]): string[] {
  return distinctBy(withHeadings(paragraphs.map(oneLine)).flatMap(splitParagraph), (passage) => passage);
}
