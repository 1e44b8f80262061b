import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

const SAMPLE_MS = 300;
/** A core that is busy for no more than this share of the time counts as free. */
const SLACK = 0.25;

/** The cores that this process may use, within a container's quota. */
export function allowedCores(): number {
  try {
    const [quota, period] = readFileSync("/sys/fs/cgroup/cpu.max", "utf8").split(" ");
    const share = Math.floor(Number(quota) / Number(period));
    if (share >= 0) return Math.max(1, Math.min(share, availableParallelism()));
  } catch {
    // There is no quota outside Linux.
  }
  return availableParallelism();
}

function reading(): { at: number; spareMs: number } {
  const { user, system } = process.cpuUsage();
  const idleMs = cpus().reduce((sum, { times }) => sum + times.idle, 0);
  return { at: performance.now(), spareMs: idleMs + (user + system) / 1000 };
}

/**
 * Counts the cores that other programs leave free. llama.cpp's threads spin while they wait for each other, so one
 * thread too many makes it a hundred times slower.
 */
export function watchFreeCores(most: number): () => number {
  let last = reading();
  let free = 1;
  return () => {
    if (performance.now() - last.at < SAMPLE_MS) return free;
    const now = reading();
    free = Math.max(1, Math.min(most, Math.floor((now.spareMs - last.spareMs) / (now.at - last.at) + SLACK)));
    last = now;
    return free;
  };
}
