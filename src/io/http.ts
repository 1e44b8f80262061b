import type { Dispatcher } from "undici";
import { MEGABYTE } from "./files.js";

export interface HttpRequest {
  method?: "GET" | "POST" | "HEAD";
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
  maxBytes?: number;
  redirects?: number;
}

export interface HttpResponse {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: Buffer;
}

export class ReplyTooLargeError extends Error {
  override readonly name = "ReplyTooLargeError";
}

const MAX_REPLY_BYTES = 64 * MEGABYTE;

let shared: Promise<Dispatcher> | undefined;

/** Undici's own time-outs are off, since a reply may take half an hour: callers pass a signal. */
async function makeDispatcher(): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent } = await import("undici");
  const proxied = Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name));
  return new (proxied ? EnvHttpProxyAgent : Agent)({ headersTimeout: 0, bodyTimeout: 0 });
}

/** Starts a request and leaves the body to be streamed. */
export async function openHttp(url: string, request: HttpRequest = {}): Promise<Dispatcher.ResponseData> {
  shared ??= makeDispatcher();
  const { origin, pathname, search } = new URL(url);
  const { method = "GET", headers, body, signal, redirects = 5 } = request;
  const path = pathname + search;
  return (await shared).request({ origin, path, method, headers, body, signal, maxRedirections: redirects });
}

/** One request, read whole. Any status is returned; only the network and the size limit throw. */
export async function http(url: string, request: HttpRequest = {}): Promise<HttpResponse> {
  const { maxBytes = MAX_REPLY_BYTES } = request;
  const response = await openHttp(url, request);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > maxBytes) {
      throw new ReplyTooLargeError(`the reply is larger than the limit of ${Math.round(maxBytes / MEGABYTE)} MB`);
    }
    chunks.push(chunk);
  }
  const headers = Object.fromEntries(Object.entries(response.headers).map(([name, value]) => [name, String(value)]));
  return { status: response.statusCode, headers, body: Buffer.concat(chunks) };
}

/** The wait that a reply asks for, from `Retry-After` (seconds or a date) or `retry-after-ms`. */
export function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const exact = Number.parseFloat(headers["retry-after-ms"] ?? "");
  if (exact >= 0) return exact;
  const value = headers["retry-after"]?.trim();
  if (!value) return undefined;
  const wait = Number.isFinite(Number(value)) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
