import { randomUUID } from "node:crypto";
import type { Commission, Crew, Hire } from "../../engine/run/crew.js";
import { messageOf, UsageError } from "../../errors.js";
import { hashOf } from "../../io/hash.js";
import { packageVersion } from "../../io/paths.js";
import { parseQueueAddress } from "../address.js";
import { Answerer } from "../exchange.js";
import { fingerprintsOf, Standard } from "../fingerprints.js";
import { Link } from "../link.js";
import {
  type Answer,
  BEACONS,
  type Beacon,
  type Briefing,
  type Methods,
  type Readiness,
  type Request,
  TICK_MS,
  type ToCoordinator,
  type ToWorker,
} from "../protocol.js";
import { briefingOf } from "./briefing.js";
import { Holds } from "./holds.js";
import { Leases, type Work } from "./leases.js";
import { Offers } from "./offers.js";
import { Roster, type Seat } from "./roster.js";

type Handlers = {
  [Name in keyof Methods]: (
    ...args: Parameters<Methods[Name]>
  ) => ReturnType<Methods[Name]> | Promise<ReturnType<Methods[Name]>>;
};

const TICKS_BEFORE_SAYING_IDLE = 3;

/** One process's hold on a run's workers: it hands out samples, and answers for the store, the budget and the limits. */
class Coordinator implements Crew {
  readonly #identity: Omit<Beacon, "state">;
  readonly #roster: Roster;
  readonly #offers: Offers<Work>;
  readonly #leases: Leases;
  readonly #timer: NodeJS.Timeout;
  #idleTicks = 0;

  constructor(
    private readonly link: Link,
    private readonly commission: Commission,
    private readonly standard: Standard,
  ) {
    const { run, books } = commission;
    // A run's id is the same in every store, but the numbers of its samples are not.
    const campaign = hashOf([run, books.store.runs.find(run).createdAt]).slice(0, 16);
    const session = randomUUID();
    this.#identity = { session, campaign, run };
    this.#roster = new Roster(link);
    this.#offers = new Offers(link.address, campaign, session);
    this.#leases = new Leases(books, this.#offers);
    void link.receive<ToCoordinator>(session, (message) => this.#hear(message));
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    books.signal.addEventListener("abort", () => this.#tick());
    this.#tick();
  }

  readonly perform: Crew["perform"] = (assignment, ledger) =>
    new Promise((resolve) => this.#leases.offer({ assignment, ledger, resolve }));

  async dismiss(): Promise<void> {
    clearInterval(this.#timer);
    this.#announce("over");
    await Promise.all([this.#offers.close(this.link.isUp), this.link.close()]);
  }

  #log(message: string): void {
    this.commission.options.log?.(message);
  }

  #announce(state: Beacon["state"]): void {
    this.link.publish(BEACONS, { ...this.#identity, state } satisfies Beacon);
  }

  #tick(): void {
    const { books } = this.commission;
    this.#announce(books.signal.aborted ? "stopping" : "open");
    if (books.stopped) this.#leases.withdrawOffers();
    if (books.signal.aborted || !this.link.isUp) return;
    void this.#offers.restock((sample) => !this.#isHeld(sample));
    void this.#roster.callRoll().then((lost) => {
      for (const seat of lost) this.#unseat(seat, true);
    });
    this.#idleTicks = this.#roster.present.some(({ ready }) => ready) ? 0 : this.#idleTicks + 1;
    if (this.#idleTicks === TICKS_BEFORE_SAYING_IDLE) {
      this.#log(`Waiting for workers. Start them with: sciassay worker --queue ${this.link.address.shown}`);
    }
  }

  #isHeld(sample: number): boolean {
    return this.#roster.present.some(({ holds }) => holds.has(sample));
  }

  #hear(message: ToCoordinator): void {
    const { seat: id, inbox } = message;
    const seat = this.#roster.heardFrom(id, (own) => {
      const handle = ({ method, args }: Request): unknown => Reflect.apply(this.#handlers(own())[method], null, args);
      const send = (answer: Answer): void => this.link.send(inbox, { seat: id, answer } satisfies ToWorker);
      return { answerer: new Answerer(handle, send), holds: new Holds(this.commission.books.gate) };
    });
    if ("request" in message) return void seat.answerer.take(message.request);
    seat.answerer.reconcile(message.pulse);
    seat.holds.update(message.pulse.holds);
  }

  #handlers(seat: Seat): Handlers {
    const leases = this.#leases;
    return {
      join: (worker) => this.#join(seat, worker),
      ready: (readiness) => this.#accept(seat, readiness),
      decline: (reason) => this.#log(`Refused the worker ${seat.name}. ${reason}`),
      leave: () => this.#unseat(seat, false),
      begin: (sample) => (seat.ready && !this.#isHeld(sample) ? leases.begin(seat, sample) : null),
      finish: (lease, result) => leases.finish(lease, result),
      claim: (lease, keys) => leases.ledger(lease).claim(keys),
      release: (lease, keys) => leases.ledger(lease).release(keys),
      admit: (lease, limit, reserveUsd) => leases.ledger(lease).admit(limit, reserveUsd),
      settle: (lease, payer, ticket, settlement) => leases.settle(lease, payer, ticket, settlement),
      reject: (lease, key, fault) => leases.ledger(lease).reject(key, fault),
      deliver: (delivery) => leases.deliver(delivery),
    };
  }

  #refuse(seat: Seat, reason: string): never {
    this.#log(`Refused the worker ${seat.name}. ${reason}`);
    throw new UsageError(reason);
  }

  #join(seat: Seat, { name, version }: { name: string; version: string }): Briefing {
    seat.name = name;
    if (version !== packageVersion()) {
      this.#refuse(seat, `It has sciassay ${version}, and the coordinator has ${packageVersion()}.`);
    }
    return briefingOf(this.commission);
  }

  async #accept(seat: Seat, { findings, fingerprints }: Readiness): Promise<void> {
    try {
      this.standard.admit(`the worker ${seat.name}`, fingerprints);
    } catch (error) {
      this.#refuse(seat, messageOf(error));
    }
    await Promise.all(findings.map((found, at) => this.commission.cells[at]?.note(found)));
    seat.ready = true;
    this.#log(`The worker ${seat.name} has joined.`);
  }

  #unseat(seat: Seat, died: boolean): void {
    seat.gone = true;
    seat.holds.abandon();
    const samples = this.#leases.revoke(seat, died);
    const more = samples > 0 ? ` Samples taken back: ${samples}.` : "";
    if (seat.ready) this.#log(`The worker ${seat.name} ${died ? "was lost" : "has left"}.${more}`);
    seat.ready &&= died;
  }
}

/** Checks the address at once, and connects only when there is work to hand out. */
export function hireThrough(queue: string): Hire {
  const address = parseQueueAddress(queue);
  return async (commission) => {
    const { books, cells, options } = commission;
    const standard = new Standard();
    standard.admit("the coordinator", fingerprintsOf(cells));
    const link = await Link.open(address, books.signal, (message) => options.log?.(message));
    return new Coordinator(link, commission, standard);
  };
}
