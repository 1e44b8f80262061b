import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "../errors.js";
import { readText, writeWhole } from "../io/files.js";
import type { Files } from "./files.js";

/** Lists the files that a report wrote, which alone a later report may replace or remove. */
const LISTING = ".sciassay-report";
const OWN_NAME = /^((tables|figures)\/)?[a-z0-9-]+\.[a-z]+$/;

export async function writeFolder(folder: string, files: Files): Promise<void> {
  const [names, listing] = [Object.keys(files), join(folder, LISTING)];
  const earlier = existsSync(listing)
    ? readText(listing)
        .split("\n")
        .filter((name) => OWN_NAME.test(name))
    : [];
  const foreign = names.find((name) => !earlier.includes(name) && existsSync(join(folder, name)));
  if (foreign) {
    throw new UsageError(`${join(folder, foreign)} exists, and no report wrote it. Move it, or choose another --out.`);
  }
  const stale = earlier.filter((name) => !(name in files));
  // Listed first, so that a report that is interrupted can be written again.
  await writeWhole(listing, [...names, ...stale].join("\n"));
  for (const [name, make] of Object.entries(files)) await writeWhole(join(folder, name), await make());
  for (const name of stale) await rm(join(folder, name), { force: true });
  await writeWhole(listing, names.join("\n"));
}
