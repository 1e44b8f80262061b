import type { Gate } from "../../engine/calls/gate.js";
import type { Hold } from "../protocol.js";

const HELD = { name: "held by workers", isModel: false, concurrency: Number.MAX_SAFE_INTEGER };

/**
 * What one worker still has under way for an earlier coordinator. Such a sample is given to nobody until its replies
 * are in, so that they are not bought twice, and the budget keeps room for them.
 */
export class Holds {
  readonly #tickets = new Map<number, Promise<number | undefined>>();

  constructor(private readonly gate: Gate) {}

  has(sample: number): boolean {
    return this.#tickets.has(sample);
  }

  update(holds: Hold[]): void {
    for (const sample of this.#tickets.keys()) {
      if (!holds.some((hold) => hold.sample === sample)) this.#release(sample, false);
    }
    for (const { sample, usd } of holds.filter((hold) => !this.has(hold.sample))) {
      const ticket = this.gate.admit(HELD, usd, -1).catch(() => undefined);
      this.#tickets.set(sample, ticket);
    }
  }

  /** The worker is gone, and may have been billed all that was reserved. */
  abandon(): void {
    for (const sample of this.#tickets.keys()) this.#release(sample, true);
  }

  #release(sample: number, abandoned: boolean): void {
    void this.#tickets.get(sample)?.then((ticket) => ticket !== undefined && this.gate.settle(ticket, { abandoned }));
    this.#tickets.delete(sample);
  }
}
