import type { Answerer } from "../exchange.js";
import type { Link } from "../link.js";
import { TICK_MS } from "../protocol.js";
import type { Holds } from "./holds.js";

/** One worker's place in this session. */
export interface Seat {
  id: string;
  name: string;
  ready: boolean;
  /** It left, or was given up. It is taken back if it speaks again. */
  gone: boolean;
  answerer: Answerer;
  holds: Holds;
  /** Time is counted in roll calls that Redis answered, so that our own stall or an outage is blamed on no worker. */
  silentCalls: number;
  absentCalls: number;
}

/** A killed process loses its subscription at once, while one that is only busy keeps it. */
const ABSENT_CALLS = 4000 / TICK_MS;
/** For a process that is frozen, or a machine that is cut off. */
const SILENT_CALLS = 120_000 / TICK_MS;

export class Roster {
  readonly #seats = new Map<string, Seat>();
  #calling = false;

  constructor(private readonly link: Link) {}

  get present(): Seat[] {
    return [...this.#seats.values()].filter((seat) => !seat.gone);
  }

  heardFrom(id: string, equip: (seat: () => Seat) => Pick<Seat, "answerer" | "holds">): Seat {
    const seat: Seat = this.#seats.get(id) ?? {
      ...{ id, name: "(unnamed)", ready: false, gone: false, silentCalls: 0, absentCalls: 0 },
      ...equip(() => seat),
    };
    this.#seats.set(id, Object.assign(seat, { gone: false, silentCalls: 0, absentCalls: 0 }));
    return seat;
  }

  /** Gives the seats whose workers are to be given up. */
  async callRoll(): Promise<Seat[]> {
    const seats = this.present;
    if (this.#calling || seats.length === 0) return [];
    this.#calling = true;
    const attendance = await this.link.attendance(seats.map(({ id }) => id));
    this.#calling = false;
    return seats.filter((seat, at) => {
      seat.absentCalls = attendance?.[at] === false ? seat.absentCalls + 1 : 0;
      seat.silentCalls = attendance ? seat.silentCalls + 1 : 0;
      return !seat.gone && (seat.absentCalls > ABSENT_CALLS || seat.silentCalls > SILENT_CALLS);
    });
  }
}
