import { unescape as percentDecode } from "node:querystring";
import { UsageError } from "../errors.js";
import { rememberSecret } from "../models/secrets.js";

export const PASSWORD_VARIABLE = "SCIASSAY_QUEUE_PASSWORD";

export interface QueueAddress {
  /** With no credential: safe to print. */
  shown: string;
  client: { host: string; port: number; db: number; username?: string; password?: string; tls?: object };
}

/** The text is never echoed, since a password that broke the address could be anywhere in it. */
export function parseQueueAddress(text: string): QueueAddress {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  const database = url && /^\/?(\d*)\/?$/.exec(url.pathname);
  if (!url || !database || !/^(redis|valkey)s?:$/i.test(url.protocol) || !url.hostname || url.search || url.hash) {
    throw new UsageError(
      "--queue: expected an address such as redis://HOST:6379, or rediss://:PASSWORD@HOST:6379/0 for TLS and a " +
        `database. A password with any of # / ? in it is best given in ${PASSWORD_VARIABLE}.`,
    );
  }
  // As for redis-cli, a lone word before the @ is the password.
  const [username, written] = url.password ? [url.username, url.password] : ["", url.username];
  const password = percentDecode(written) || process.env[PASSWORD_VARIABLE] || undefined;
  rememberSecret(password);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return {
    shown: `${url.protocol}//${url.host}${url.pathname}`,
    client: {
      ...{ host, port: Number(url.port || 6379), db: Number(database[1]) },
      ...{ username: percentDecode(username) || undefined, password },
      ...(/^(rediss|valkeys):/.test(url.protocol) && { tls: {} }),
    },
  };
}
