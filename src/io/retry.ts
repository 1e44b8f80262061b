import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, IncompleteError, messageOf, UsageError } from "../errors.js";
import { retryAfterMs } from "./http.js";

export interface Retrying {
  /** Such as "download tasks.json". */
  action: string;
  signal: AbortSignal;
  log?(message: string): void;
  /** The first wait, which doubles. */
  retryDelayMs?: number;
  /** How far the work has come. A try that gets further than any before it is not counted. */
  progress?(): number;
}

const MAX_TRIES = 5;
const MAX_WAIT_MS = 300_000;

const NO_NETWORK = new Set(["ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "EHOSTUNREACH", "UND_ERR_CONNECT_TIMEOUT"]);

/** A network that has worked is waited for. One that never has is taken to be absent, as on a compute node. */
let hasHadNetwork = false;

/** Something must be fetched, and there is no network. */
export class OfflineError extends UsageError {
  constructor(action: string, cause: string) {
    super(
      `Could not ${action}: there is no network (${cause}). Fetch it beforehand with \`sciassay prepare FILE.yaml\` ` +
        "on a machine that has one, and give both machines the same SCIASSAY_CACHE.",
    );
  }
}

class BusyError extends Error {
  constructor(
    status: number,
    readonly waitMs: number | undefined,
  ) {
    super(`the server answered ${status}`);
  }
}

/** Throws, so that `retrying` tries again, where the status says that a later try may succeed. */
export function throwIfBusy(status: number, headers: Record<string, string>): void {
  if (status >= 500 || status === 408 || status === 429) throw new BusyError(status, retryAfterMs(headers));
}

/** For downloads and listings; calls to models are retried by the engine. A `UsageError` is final. */
export async function retrying<T>(options: Retrying, attempt: () => Promise<T>): Promise<T> {
  const { action, signal, log, retryDelayMs = 1000, progress = () => 0 } = options;
  let furthest = progress();
  for (let failures = 1; ; failures++) {
    try {
      const result = await attempt();
      hasHadNetwork = true;
      return result;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof UsageError) throw error;
      if (progress() > furthest) [furthest, failures, hasHadNetwork] = [progress(), 1, true];
      const code = codeOf(error) ?? "";
      if (NO_NETWORK.has(code) && !hasHadNetwork) throw new OfflineError(action, code);
      const wait = (error instanceof BusyError ? error.waitMs : undefined) ?? retryDelayMs * 2 ** (failures - 1);
      const problem = `Could not ${action}: ${messageOf(error) || "no connection"}.`;
      if (failures === MAX_TRIES || wait > MAX_WAIT_MS) throw new IncompleteError(`${problem} Run it again to go on.`);
      log?.(`${problem} Trying again.`);
      await sleep(wait, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}
