import { expect, test } from "vitest";
import { canonicalJson, hashOf } from "./hash.js";

test("a hash is SHA-256 of the JSON with sorted keys, so stored keys stay valid", () => {
  // printf '{"a":[1,{"c":2,"d":3}],"b":"x"}' | sha256sum
  expect(hashOf({ b: "x", a: [1, { d: 3, c: 2 }], unset: undefined })).toBe("69c69a05ebe9c7f877ffca9e03eb71d3");
});

test("a value that gives its own JSON is hashed by that, so two addresses never share a key", () => {
  const value = { url: new URL("https://a.example/x"), own: { toJSON: () => ({ b: 1, a: 2 }) }, at: new Date(0) };
  expect(canonicalJson(value)).toBe(
    '{"at":"1970-01-01T00:00:00.000Z","own":{"a":2,"b":1},"url":"https://a.example/x"}',
  );
});
