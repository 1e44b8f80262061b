import { UsageError } from "../../errors.js";

/** A model that is sound, but beyond this provider. */
export class UnsupportedModel extends Error {
  override readonly name = "UnsupportedModel";
}

function shellWord(text: string): string {
  return /^[\w@:./+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function cannotLoad(model: { location: string; revision?: string }, cause: string): UsageError {
  const { location, revision } = model;
  const command = `vllm serve ${shellWord(location)}${revision ? ` --revision ${shellWord(revision)}` : ""}`;
  return new UsageError(
    `${location} cannot be run in this process: ${cause}.\n` +
      `Name a GGUF copy that llama.cpp can run, or start a server:\n  ${command}\n` +
      `and use --model ${shellWord(`vllm/${location}`)}`,
  );
}
