import { Queue } from "bullmq";
import type { QueueAddress } from "../address.js";
import { briefly, clientOptions } from "../link.js";
import { JOB_PREFIX, type SampleJob } from "../protocol.js";

/** A job is also out of the queue for the moment between a worker's taking it and asking for its sample. */
const CHECKS_BEFORE_LOST = 3;

const ignore = (): void => undefined;

/** The samples that wait for a worker, each with a BullMQ job that names it. A job too many does no harm. */
export class Offers<Work> {
  readonly #queue: Queue<SampleJob>;
  readonly #waiting = new Map<number, { work: Work; job: string; missed: number }>();
  /** Jobs that a killed coordinator left are cleared before any is added. */
  readonly #cleared: Promise<void>;
  #jobs = 0;
  #checking = false;

  constructor(
    address: QueueAddress,
    campaign: string,
    private readonly session: string,
  ) {
    this.#queue = new Queue(campaign, {
      connection: { ...clientOptions(address), maxRetriesPerRequest: 0 },
      prefix: JOB_PREFIX,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    });
    this.#queue.on("error", ignore);
    this.#cleared = this.#queue.obliterate({ force: true }).catch(ignore);
  }

  /** What was under way before goes to the front. */
  add(sample: number, work: Work, front: boolean): void {
    const jobId = `${this.session}-${++this.#jobs}`;
    this.#waiting.set(sample, { work, job: jobId, missed: 0 });
    this.#cleared.then(() => this.#queue.add("sample", { sample }, { jobId, lifo: front })).catch(ignore);
  }

  take(sample: number): Work | undefined {
    const work = this.#waiting.get(sample)?.work;
    this.#waiting.delete(sample);
    return work;
  }

  takeAll(): Work[] {
    return [...this.#waiting.keys()].map((sample) => this.take(sample) as Work);
  }

  /** Replaces the jobs that Redis forgot, or that a worker took and did nothing with. */
  async restock(isDue: (sample: number) => boolean): Promise<void> {
    if (this.#checking || this.#waiting.size === 0) return;
    this.#checking = true;
    const offered = [...this.#waiting].reverse();
    const queued = new Set(await this.#cleared.then(() => this.#queuedJobs()).catch(() => []));
    this.#checking = false;
    for (const [sample, offer] of offered) {
      if (this.#waiting.get(sample) !== offer || queued.has(offer.job)) continue;
      if (++offer.missed >= CHECKS_BEFORE_LOST && isDue(sample)) this.add(sample, offer.work, true);
    }
  }

  async close(isUp: boolean): Promise<void> {
    if (isUp) await briefly(this.#cleared.then(() => this.#queue.obliterate({ force: true })));
    await briefly(this.#queue.close());
  }

  async #queuedJobs(): Promise<string[]> {
    // Clearing pauses the queue first, and may have been cut short.
    if (await this.#queue.isPaused()) await this.#queue.resume();
    return this.#queue.getRanges(["waiting"], 0, -1);
  }
}
