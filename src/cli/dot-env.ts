import { statSync } from "node:fs";
import { parseEnv } from "node:util";
import { MEGABYTE, readText } from "../io/files.js";

/** Reads `.env` in the working folder. The real environment wins. A folder of that name is somebody's virtualenv. */
export function loadDotEnv(): void {
  if (!statSync(".env", { throwIfNoEntry: false })?.isFile()) return;
  // Node's parser misreads the line after one that is indented or is no assignment.
  const lines = readText(".env", MEGABYTE)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /^(export\s+)?[\w.]+\s*=/.test(line));
  for (const line of lines) {
    const [name, value] = Object.entries(parseEnv(line.replace(/^export\s+/, "").replace(/\s*=\s*/, "=")))[0] ?? [];
    if (name && !process.env[name]) process.env[name] = value;
  }
}
