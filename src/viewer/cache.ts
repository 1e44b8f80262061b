/** A stale value serves for this many times as long as it took to compute, which leaves the processor to the run. */
const REST = 10;

interface Entry<Value> {
  version: string;
  value: Promise<Value>;
  restsUntil: number;
}

export interface Freshness {
  version: string;
  /** The version keeps changing, so a recent value will do. */
  changing?: boolean;
}

/** Keeps the values last used, each until its version changes. */
export class Cache<Value> {
  readonly #entries = new Map<string, Entry<Value>>();

  constructor(
    private readonly size: number,
    private readonly now: () => number = () => performance.now(),
  ) {}

  get(name: unknown, { version, changing }: Freshness, compute: () => Value | Promise<Value>): Promise<Value> {
    const key = JSON.stringify(name);
    const kept = this.#entries.get(key);
    const serves = kept && (kept.version === version || (changing && this.now() < kept.restsUntil));
    const entry = serves ? kept : this.#begin(key, version, compute);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    if (this.#entries.size > this.size) this.#entries.delete(this.#entries.keys().next().value as string);
    return entry.value;
  }

  #begin(key: string, version: string, compute: () => Value | Promise<Value>): Entry<Value> {
    const started = this.now();
    const entry = { version, value: Promise.resolve().then(compute), restsUntil: Number.POSITIVE_INFINITY };
    entry.value.then(
      () => {
        entry.restsUntil = this.now() + REST * (this.now() - started);
      },
      () => this.#entries.delete(key),
    );
    return entry;
  }
}
