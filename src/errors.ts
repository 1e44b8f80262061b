/** Bad usage or input, found before anything is spent. The command line prints the message and exits 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** Work that stopped short and can be finished by running it again. The command line exits 3. */
export class IncompleteError extends Error {
  override readonly name = "IncompleteError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
