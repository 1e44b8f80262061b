import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { messageOf, UsageError } from "../errors.js";
import { redactMessage } from "../models/secrets.js";
import { PASSWORD_VARIABLE, type QueueAddress } from "./address.js";

export const RECONNECT_MS = 250;
const INBOX_SECONDS = 120;
const BLOCK_SECONDS = 5;
/** A machine that has lost power closes no connection. */
const SILENT_SOCKET_MS = 30_000;
const GOODBYE_MS = 2000;
const REFUSED = /WRONGPASS|NOAUTH|NOPERM|DENIED|DB index/;

type ClientOptions = QueueAddress["client"] & { family: 0; retryStrategy(): number; disconnectTimeout: number };

const ignore = (): void => undefined;

export function clientOptions({ client }: QueueAddress): ClientOptions {
  return { ...client, family: 0, retryStrategy: () => RECONNECT_MS, disconnectTimeout: 100 };
}

/** For last words to a server that may be gone. */
export async function briefly(work: Promise<unknown>, limitMs = GOODBYE_MS): Promise<void> {
  const timer = new AbortController();
  await Promise.race([work, sleep(limitMs, undefined, { signal: timer.signal })]).catch(ignore);
  timer.abort();
}

function parsed<Message>(text: string): Message[] {
  try {
    return [JSON.parse(text)].flat();
  } catch {
    return [];
  }
}

/**
 * One process's connections to Redis. A message is sent at most once, and dropped while the server is away.
 * Inboxes are lists, since a subscriber that falls a few megabytes behind is cut off.
 */
export class Link {
  readonly #commands: Redis;
  readonly #clients: Redis[] = [];
  readonly #channels = new Map<string, (message: never) => void>();
  readonly #outgoing = new Map<string, unknown[]>();
  #subscriber?: Redis;
  #trouble?: string;
  #closed = false;

  private constructor(
    readonly address: QueueAddress,
    private readonly log: (message: string) => void,
  ) {
    this.#commands = this.#connect();
  }

  /** Waits for a server that is not up yet, until `signal` is aborted. Throws a `UsageError` if it turns us away. */
  static async open(address: QueueAddress, signal: AbortSignal, log: (message: string) => void): Promise<Link> {
    const link = new Link(address, log);
    let refusal: string | undefined;
    link.#commands.on("error", (error) => {
      if (REFUSED.test(error.message)) refusal ??= error.message;
      else link.#complain(error);
    });
    while (!signal.aborted && !refusal && !link.isUp) await sleep(10);
    if (refusal) {
      await link.close();
      const remedy = /WRONGPASS|NOAUTH/.test(refusal) ? ` Give its password in ${PASSWORD_VARIABLE}.` : "";
      throw new UsageError(`Redis at ${address.shown} refused the connection (${redactMessage(refusal)}).${remedy}`);
    }
    link.#commands.removeAllListeners("error").on("error", (error) => link.#complain(error));
    return link;
  }

  get isUp(): boolean {
    return this.#commands.status === "ready";
  }

  /** Messages to one inbox keep their order, and those of one turn of the event loop travel together. */
  send(inbox: string, message: unknown): void {
    if (this.#outgoing.size === 0) setImmediate(() => this.#flush());
    const batch = this.#outgoing.get(inbox) ?? [];
    this.#outgoing.set(inbox, batch);
    batch.push(message);
  }

  async receive<Message>(inbox: string, handle: (message: Message) => void): Promise<void> {
    const reader = this.#connect().on("error", ignore);
    while (!this.#closed) {
      const popped = await reader.blpop(this.#name(inbox), BLOCK_SECONDS).catch(() => sleep(20, null));
      if (popped && !this.#closed) for (const message of parsed<Message>(popped[1])) handle(message);
    }
  }

  publish(channel: string, message: unknown): void {
    this.#flush();
    this.#commands.publish(this.#name(channel), JSON.stringify(message)).then(
      () => this.#recover(),
      (error) => this.#complain(error),
    );
  }

  /** Gives the function that ends the subscription. */
  subscribe<Message>(channel: string, handle: (message: Message) => void = ignore): () => void {
    const name = this.#name(channel);
    const subscriber = this.#subscriber ?? this.#openSubscriber();
    this.#channels.set(name, handle);
    subscriber.subscribe(name).catch(ignore);
    return () => {
      this.#channels.delete(name);
      subscriber.unsubscribe(name).catch(ignore);
    };
  }

  /** Whether anyone subscribes to each channel, or undefined while the server is away. */
  async attendance(channels: string[]): Promise<boolean[] | undefined> {
    const counts = await this.#commands.pubsub("NUMSUB", ...channels.map((one) => this.#name(one))).catch(ignore);
    return counts ? channels.map((_, at) => Number(counts[2 * at + 1]) > 0) : undefined;
  }

  /** An idle subscriber would never notice that its server has vanished. */
  probe(): void {
    this.#subscriber?.ping().then(() => this.#recover(), ignore);
  }

  async close(): Promise<void> {
    this.#flush();
    this.#closed = true;
    await briefly(this.#commands.ping());
    for (const client of this.#clients) {
      client.disconnect();
      // ioredis leaves this timer running, which would keep a user's program alive for half a minute.
      clearTimeout((client as unknown as { socketTimeoutTimer?: NodeJS.Timeout }).socketTimeoutTimer);
    }
  }

  /** Channels, unlike keys, are shared by all of a server's databases. */
  #name(name: string): string {
    return `sciassay:${this.address.client.db}:${name}`;
  }

  #connect(): Redis {
    const client = new Redis({
      ...clientOptions(this.address),
      ...{ enableOfflineQueue: false, maxRetriesPerRequest: 0, autoResubscribe: false },
      socketTimeout: SILENT_SOCKET_MS,
    });
    this.#clients.push(client);
    return client;
  }

  #openSubscriber(): Redis {
    const subscriber = this.#connect().on("error", ignore);
    subscriber.on("ready", () => subscriber.subscribe(...this.#channels.keys()).catch(ignore));
    subscriber.on("message", (channel, text) => {
      for (const message of parsed<never>(text)) this.#channels.get(channel)?.(message);
    });
    this.#subscriber = subscriber;
    return subscriber;
  }

  #flush(): void {
    for (const [inbox, batch] of this.#outgoing) {
      const name = this.#name(inbox);
      const pipeline = this.#commands.pipeline().rpush(name, JSON.stringify(batch)).expire(name, INBOX_SECONDS);
      pipeline.exec().then((results) => {
        if (results?.[0]?.[0]) this.#complain(results[0][0]);
      }, ignore);
    }
    this.#outgoing.clear();
  }

  #complain(error: unknown): void {
    if (this.#closed || this.#trouble !== undefined) return;
    const cause = /enableOfflineQueue|maxRetriesPerRequest/.test(String(error)) ? "" : messageOf(error);
    this.#trouble = redactMessage(cause || "no connection");
    this.log(`Waiting for Redis at ${this.address.shown} (${this.#trouble}).`);
  }

  #recover(): void {
    // A server that is out of memory or read-only still answers, and would be announced twice a second.
    if (this.#trouble === undefined || /^(OOM|READONLY|MISCONF|NOPERM)/.test(this.#trouble)) return;
    this.#trouble = undefined;
    this.log(`Connected to Redis at ${this.address.shown}.`);
  }
}
