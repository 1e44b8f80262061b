import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { tempFolder } from "../support/files.js";

export const STORES = fileURLToPath(new URL("stores", import.meta.url));

export const storedFormats = () => readdirSync(STORES);

/** Opening a store may migrate it, so tests never open the committed one. */
export function copyOfStore(format) {
  const folder = tempFolder();
  cpSync(join(STORES, format, "store.db"), join(folder, "store.db"));
  return folder;
}
