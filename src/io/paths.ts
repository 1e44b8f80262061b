import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const packageRoot = fileURLToPath(new URL("../..", import.meta.url));

/** A file shipped with sciassay, such as `packagePath("assets", "scir")`. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** A place for downloads and environments, which outlive any one store. */
export function cachePath(...parts: string[]): string {
  const { SCIASSAY_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(SCIASSAY_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "sciassay"), ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}
