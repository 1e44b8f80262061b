import { codeOf, IncompleteError, messageOf, UsageError } from "../errors.js";

/** The store could not be written. Everything committed before it is safe. */
export class StoreWriteError extends IncompleteError {}

/** SQLite's and the system's errors, as what happened to the store and what to do about it. */
export function storeError(path: string, error: unknown): unknown {
  if (error instanceof UsageError || error instanceof IncompleteError) return error;
  const text = `${codeOf(error)} ${messageOf(error)}`;
  if (/SQLITE_FULL|ENOSPC|EDQUOT|SQLITE_IOERR/.test(text)) {
    return new StoreWriteError(
      `${path}: could not be written; the disk may be full. What was committed is safe. Free some space, then go on.`,
    );
  }
  if (/SQLITE_BUSY|SQLITE_LOCKED/.test(text)) {
    return new StoreWriteError(`${path}: another program has kept it locked for too long. Try again.`);
  }
  if (/SQLITE_CORRUPT|SQLITE_NOTADB/.test(text)) {
    return new UsageError(
      `${path}: damaged, or not a store. It was left as it is. Restore a copy, salvage it with ` +
        "`sqlite3 FILE .recover`, or choose another --store.",
    );
  }
  if (/SQLITE_READONLY|SQLITE_CANTOPEN|Unable to open|EACCES|EROFS|EPERM/.test(text)) {
    return new UsageError(
      `${path}: read-only, or out of reach. Copy it to a writable folder and give that as --store.`,
    );
  }
  if (/EEXIST|ENOTDIR/.test(text)) return new UsageError(`${path}: --store must name a folder, not a file.`);
  return error;
}
