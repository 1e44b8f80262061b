import { expect, test } from "vitest";
import { count } from "./counts.js";
import { constants, metrics } from "./metrics.js";

const all = metrics({ eval: ["ver", "ovr", "atr"] });
const measure = (name, sample, known = {}) => all.find((metric) => metric.name === name).measure(sample, known);
const answer = (domain, claims, more = {}) => ({ groups: { domain }, counts: { veriscore_claims: claims, ...more } });

test("K is each domain's own median, over the answers that have claims", () => {
  const samples = [answer("A", 8), answer("A", 12), answer("A", 30), answer("A", undefined), answer("B", 2)];
  expect(constants(samples)).toEqual({ "K (A)": 12, "K (B)": 2, "Largest K (A)": 30, "Largest K (B)": 2 });
  expect(measure("veriscore_f1", answer("A", 8, { veriscore_supported: 6 }), constants(samples)).numerator).toBeCloseTo(
    0.6,
    12,
  );
});

test("a K that the user gave replaces the median, and is recorded", () => {
  const sample = answer("A", 8, { veriscore_supported: 6, k: 12 });
  expect(constants([sample])).toEqual({ "Given K": 12, "Largest K (A)": 8 });
  expect(measure("veriscore_f1", sample, constants([sample])).numerator).toBeCloseTo(0.6, 12);
});

test("an answer that declines is in the response rates and in no score", () => {
  const facts = { outcome: "abstained", repetitive: false, words: 5, unverifiability: { sourced: true, claims: [] } };
  const sample = { groups: { domain: "A" }, counts: count(facts, []) };
  const measured = all.flatMap((metric) => {
    const share = metric.measure(sample, { "K (A)": 5, "Largest K (A)": 5 });
    return share ? [[metric.name, share.numerator]] : [];
  });
  expect(Object.fromEntries(measured)).toEqual({ response_rate: 0, claim_response_rate: 0, source_coverage: 1 });
});

test("a person's label changes the score as a judge's would", () => {
  const facts = { outcome: "answered", repetitive: false, words: 5 };
  const score = (...labels) =>
    measure("factscore", {
      counts: count(
        facts,
        labels.map((label) => ({ kind: "factscore", label })),
      ),
    });
  expect([score("unsupported", "unsupported"), score("supported", "unsupported")]).toEqual([
    { numerator: 0, denominator: 1 },
    { numerator: 0.5, denominator: 1 },
  ]);
});
