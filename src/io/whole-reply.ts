import type { Dispatcher } from "undici";
import { MEGABYTE } from "./files.js";

export interface HttpResponse {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer>;
}

export class ReplyTooLargeError extends Error {
  override readonly name = "ReplyTooLargeError";
}

const MAX_REPLY_BYTES = 64 * MEGABYTE;

function headersFrom(namesAndValues: Buffer[]): Record<string, string> {
  const headers: Record<string, string> = Object.create(null);
  for (let at = 0; at < namesAndValues.length; at += 2) {
    const [name, value] = [String(namesAndValues[at]).toLowerCase(), String(namesAndValues[at + 1])];
    headers[name] = name in headers ? `${headers[name]},${value}` : value;
  }
  return headers;
}

/** Through undici's lowest interface, since a stream for each reply costs more CPU time than the request does. */
export function readWhole(
  dispatcher: Dispatcher,
  options: Dispatcher.DispatchOptions,
  { signal, maxBytes = MAX_REPLY_BYTES }: { signal?: AbortSignal; maxBytes?: number },
): Promise<HttpResponse> {
  signal?.throwIfAborted();
  const chunks: Buffer[] = [];
  let size = 0;
  let head = { status: 0, headers: {} };
  let hangUp: ((reason?: Error) => void) | undefined;
  return new Promise((resolve, reject) => {
    function fail(error: Error): void {
      signal?.removeEventListener("abort", abort);
      reject(error);
    }
    function abort(): void {
      fail(signal?.reason);
      hangUp?.();
    }
    signal?.addEventListener("abort", abort);
    dispatcher.dispatch(options, {
      onConnect(close) {
        hangUp = close;
        if (signal?.aborted) close();
      },
      onHeaders(status, headers) {
        head = { status, headers: headersFrom(headers) };
        return true;
      },
      onData(chunk) {
        size += chunk.length;
        if (size > maxBytes) {
          throw new ReplyTooLargeError(`the reply is larger than the limit of ${Math.round(maxBytes / MEGABYTE)} MB`);
        }
        chunks.push(chunk);
        return true;
      },
      onComplete() {
        signal?.removeEventListener("abort", abort);
        resolve({ ...head, body: Buffer.concat(chunks) });
      },
      onError: fail,
    });
  });
}
