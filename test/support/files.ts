import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** A folder that is removed after the test, holding the given files. Values other than text and bytes become JSON. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "sciassay-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const raw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, name), raw ? content : JSON.stringify(content));
  }
  return folder;
}

/** The path of third-party test data, which lies beside the checkout. Skips the test where it is absent. */
export function sharedData(test, relative) {
  const path = fileURLToPath(new URL(`../../../shared/data/${relative}`, import.meta.url));
  test.skip(!existsSync(path), `needs ../shared/data/${relative}`);
  return path;
}

/** The path of a system program. Skips the test where it is absent. */
export function program(test, name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  test.skip(!path, `needs the program ${name}`);
  return path;
}
