import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { UsageError } from "../errors.js";
import { storeError } from "./errors.js";

/**
 * Keeps two processes from working on one run, which would pay for its calls twice. Gives the function that unlocks.
 * An open SQLite transaction serves as the lock, because the system frees it however the process ends.
 */
export function lockRun(folder: string, run: string): () => void {
  try {
    mkdirSync(join(folder, "locks"), { recursive: true });
    const lock = new Sqlite(join(folder, "locks", run));
    lock.exec("PRAGMA busy_timeout = 500; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return () => {
      lock.exec("ROLLBACK");
      lock.close();
    };
  } catch (error) {
    if (!/locked|busy/i.test(String(error))) throw storeError(folder, error);
    throw new UsageError(`Run ${run} is already going on in another process. Wait for it, or stop it first.`);
  }
}

/** Whether a process is working on the run. Looking takes far less time than `lockRun` is willing to wait. */
export function isRunLocked(folder: string, run: string): boolean {
  const path = join(folder, "locks", run);
  if (!existsSync(path)) return false;
  let lock: Sqlite.Database | undefined;
  try {
    lock = new Sqlite(path);
    lock.exec("PRAGMA busy_timeout = 0; PRAGMA schema_version");
    return false;
  } catch (error) {
    return /locked|busy/i.test(String(error));
  } finally {
    lock?.close();
  }
}
