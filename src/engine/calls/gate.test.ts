import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Budget } from "./budget.js";
import { Gate } from "./gate.js";

const limit = { name: "model", isModel: true };
const limited = (retryAfterMs) => ({ failure: { failure: "rate-limit", message: "429", retryAfterMs } });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A gate with an endless queue. `open` holds the tickets of the calls in flight. */
async function crowded(concurrency, ofLimit = {}) {
  const gate = new Gate(new Budget(Number.POSITIVE_INFINITY, 0), concurrency);
  const open = [];
  for (let call = 0; call < 500; call++)
    gate.admit({ ...limit, ...ofLimit }, 0, call).then((ticket) => open.push(ticket));
  const settle = async (count, settlement) => {
    for (let done = 0; done < count; done++) {
      gate.settle(open.shift(), settlement);
      await vi.advanceTimersByTimeAsync(0);
    }
  };
  await vi.advanceTimersByTimeAsync(0);
  return { open, settle };
}

test("concurrency halves once for a burst of 429s, and recovers with successes", async () => {
  const { open, settle } = await crowded(16);
  expect(open).toHaveLength(16);
  await settle(16, limited());
  expect(open).toHaveLength(8);
  await settle(8, limited());
  expect(open).toHaveLength(4);
  await settle(60, {});
  expect(open).toHaveLength(16);
});

test("a long Retry-After is obeyed in full", async () => {
  const { open, settle } = await crowded(1);
  await settle(1, limited(90_000));
  await vi.advanceTimersByTimeAsync(89_990);
  expect(open).toHaveLength(0);
  await vi.advanceTimersByTimeAsync(20);
  expect(open).toHaveLength(1);
});

test("a service's pace follows what its replies state, up and down", async () => {
  const { open, settle } = await crowded(100, { requestsPerSecond: 1 });
  await vi.advanceTimersByTimeAsync(9999);
  expect(open).toHaveLength(10);
  await settle(10, { pace: { requestsPerSecond: 1000, concurrency: 3 } });
  await vi.advanceTimersByTimeAsync(100);
  expect(open).toHaveLength(3);
});
