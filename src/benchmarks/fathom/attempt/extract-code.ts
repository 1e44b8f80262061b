const STATEMENT =
  /^(import [\w.]+( as \w+)?(, ?[\w.]+( as \w+)?){0,20} ?([;#]|$)|from [\w.]+ import |def \w+\(|print\()/;
const OPENING = /^(#|"""|'''|[\w.]+ ?= ?\S|(try|(if|for|while|with) .*):$)/;

const hasStatement = (text: string): boolean => text.split("\n").some((line) => STATEMENT.test(line.trim()));
const longest = (blocks: string[]): string | undefined => blocks.toSorted((a, b) => b.length - a.length)[0];

function dedented(text: string): string {
  const lines = text.split("\n");
  const indents = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const indent = indents.reduce((least, next) => Math.min(least, next), Number.POSITIVE_INFINITY);
  return lines
    .map((line) => line.slice(indent))
    .join("\n")
    .trim();
}

/** A question may put a name or a formula in code tags, as in "Do you mean <code>thetao</code>?". */
function tagged(text: string): string | undefined {
  const parts = text
    .split(/<code>/i)
    .slice(1)
    .map((part) => part.split(/<\/code>/i));
  const closed = parts.filter((part) => part.length > 1).map(([inside]) => inside as string);
  const block = longest(closed) ?? parts.at(-1)?.[0];
  if (block === undefined) return undefined;
  const isAside = !hasStatement(block) && !block.trim().includes("\n") && text.replace(block, "").includes("?");
  return isAside ? undefined : block;
}

function fenced(text: string): string | undefined {
  const blocks = text.split("```").filter((_, at) => at % 2 === 1);
  const scripts = blocks.flatMap((block) => {
    const [label = "", ...lines] = block.split("\n");
    const isLabel = /^[\w+-]*$/.test(label.trim());
    const body = isLabel ? lines.join("\n") : block.replace(/^py(thon)? /, "");
    const isPython = /^py(thon)?3?$/i.test(label.trim());
    return hasStatement(body) || (isPython && !text.replace(block, "").includes("?")) ? [body] : [];
  });
  return longest(scripts);
}

/** Prose that merely mentions an import is not a script: a script starts as one. */
function bare(text: string): string | undefined {
  const first = text.trim().split("\n", 1)[0]?.trim() ?? "";
  return (STATEMENT.test(first) || OPENING.test(first)) && hasStatement(text) ? text : undefined;
}

export function extractCode(reply: string): string | undefined {
  const text = reply.replaceAll("\r\n", "\n");
  const inTags = tagged(text);
  const code = inTags?.trimStart().startsWith("```") ? fenced(inTags) : (inTags ?? fenced(text) ?? bare(text));
  return dedented(code?.replace(/<\/?code>/gi, "") ?? "") || undefined;
}

/** The rest of the last line that gives an answer. */
export function finalAnswerIn(stdout: string): string | null {
  const last = [...stdout.matchAll(/FINAL_ANSWER[ \t]{0,20}[:=]/g)].at(-1);
  if (!last) return null;
  const rest = stdout.slice(last.index + last[0].length, last.index + 1000);
  return rest.split("\n", 1)[0]?.trim() || null;
}
