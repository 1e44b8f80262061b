import { messageOf, UsageError } from "../errors.js";
import { readText } from "./files.js";

const MAX_NESTING = 100;

/** Checked on the text, because hashing or validating a value nested far deeper would overflow the stack. */
function isTooDeep(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === "\\") at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === "]" || char === "}") depth--;
    else if ((char === "[" || char === "{") && ++depth > MAX_NESTING) return true;
  }
  return false;
}

function placeOf(text: string, message: string): string {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position === undefined) return "";
  const lines = text.slice(0, Number(position)).split("\n");
  return `, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** `source` names the text in messages, such as a file's path. */
export function parseJson(text: string, source: string): unknown {
  if (text.trim() === "") throw new UsageError(`${source}: empty, where JSON was expected`);
  if (isTooDeep(text)) throw new UsageError(`${source}: nested deeper than the limit of ${MAX_NESTING} levels`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const cause = message.replace(/( in JSON)? at position.*/s, "").replace(/\s+/g, " ");
    throw new UsageError(`${source}${placeOf(text, message)}: not valid JSON (${cause})`);
  }
}

export function readJson(path: string): unknown {
  return parseJson(readText(path), path);
}

export interface JsonLine {
  line: number;
  value: unknown;
}

/** Blank lines are skipped. With `onTornEnd`, so is a last line that a killed writer left unfinished. */
export function readJsonLines(path: string, onTornEnd?: (line: number) => void): JsonLine[] {
  const lines = readText(path).trimEnd().split("\n");
  return lines.flatMap((text, index) => {
    const line = index + 1;
    if (text.trim() === "") return [];
    try {
      return [{ line, value: parseJson(text, "") }];
    } catch (error) {
      if (!onTornEnd || line < lines.length) {
        throw new UsageError(`${path}, line ${line}${messageOf(error).replace(/^, line 1/, "")}`);
      }
      onTornEnd(line);
      return [];
    }
  });
}
