import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { messageOf } from "../../../errors.js";
import { MEGABYTE } from "../../../io/files.js";
import { CallError } from "../../call-error.js";

const MAX_OUTPUT_BYTES = 64 * MEGABYTE;

export interface Invocation {
  args: string[];
  input: string;
  env: Record<string, string>;
}

export interface Output {
  stdout: string;
  stderr: string;
  /** Null when a signal ended it. */
  code: number | null;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findProgram(name: string): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, file)).find(isExecutable);
}

/** Runs in a process group of its own, since an npm launcher leaves the work to a child that must end with it. */
export function runProgram(
  path: string,
  { args, input, env }: Invocation,
  cwd: string,
  signal: AbortSignal,
): Promise<Output> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const detached = process.platform !== "win32";
    const child = spawn(path, args, { cwd, env: { ...process.env, PWD: cwd, ...env }, detached });
    const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let size = 0;

    function kill(): void {
      try {
        if (child.pid !== undefined) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has ended already.
      }
    }
    function stop(reason: unknown): void {
      kill();
      reject(reason);
    }
    const abort = (): void => stop(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    for (const name of ["stdout", "stderr"] as const) {
      child[name].on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_OUTPUT_BYTES) stop(new CallError("rejected", `${path} printed more than 64 MB`));
        else chunks[name].push(chunk);
      });
    }
    child.on("error", (error) => stop(new CallError("transient", `${path} did not start: ${messageOf(error)}`)));
    // A child that it left behind would hold the pipes open.
    child.on("exit", kill);
    child.on("close", (code) => {
      signal.removeEventListener("abort", abort);
      resolve({
        stdout: Buffer.concat(chunks.stdout).toString(),
        stderr: Buffer.concat(chunks.stderr).toString(),
        code,
      });
    });
    // A program that ends before reading its input says why in its output.
    child.stdin.on("error", () => {});
    child.stdin.end(input);
  });
}
