import { ExportedError } from "../errors.js";

/**
 * - `transient`: a 5xx, a reset or a time-out. Tried again.
 * - `rate-limit`: tried again after the wait, with fewer calls at once.
 * - `loading`: a self-hosted server that is not up yet. Waited for, without using up retries.
 * - `fatal`: a wrong key, an unknown model or exhausted quota. Stops every call to that model or service.
 * - `context`: the prompt does not fit, or the server cut it. Fails the sample.
 * - `rejected`: this one request was turned down. Fails the sample.
 */
export type CallFailure = "transient" | "rate-limit" | "loading" | "fatal" | "context" | "rejected";

/** A failed call to a model or a service. */
export class CallError extends ExportedError {
  override readonly name = "CallError";

  constructor(
    readonly failure: CallFailure,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}
