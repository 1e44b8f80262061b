import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sharedData } from "../../../../../test/support/files.js";
import { gies } from "./gies.js";

test.for([
  ["standard", "expected"],
  ["pooled", "expectedPooled"],
])("with the %s score it finds what the Python package finds", ([score, field], context) => {
  const { cases } = JSON.parse(readFileSync(sharedData(context, "scir/gies-reference.json"), "utf8"));
  expect(cases).toHaveLength(20);
  for (const each of cases) {
    expect(gies(each, { score }), each.id).toEqual({ ...each[field], score: expect.closeTo(each[field].score, 4) });
  }
});

test("one node scores as its variance says", () => {
  const { score } = gies({ nodes: ["a"], environments: [{ targets: [], rows: [[1], [3], [5], [7]] }] });
  expect(score).toBeCloseTo(-2 * (1 + Math.log(5)) - Math.log(4), 12);
});

test("constant and duplicated columns give a finite score", () => {
  const rows = [1, 4, 2, 8, 5].map((value) => [value, value, 3]);
  const result = gies({ nodes: ["a", "copy", "constant"], environments: [{ targets: [], rows }] });
  expect(result).toMatchObject({ directed: [], undirected: [[0, 1]] });
  expect(Number.isFinite(result.score)).toBe(true);
});

test.for([
  [[{ targets: [], rows: [[1]] }], "environments[0] rows[0] must hold 2 finite numbers"],
  [[{ targets: [], rows: [[1, Number.NaN]] }], "must hold 2 finite numbers"],
  [[{ targets: [2], rows: [[1, 2]] }], "has a target that is not one of the nodes"],
  [[{ targets: [1], rows: [[1, 2]] }], "b is a target in every environment"],
  [[], "there are no environments"],
])("unusable data are refused with the cause: %#", ([environments, message]) => {
  expect(() => gies({ nodes: ["a", "b"], environments })).toThrow(message);
});
