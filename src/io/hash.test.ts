import { expect, test } from "vitest";
import { hashOf } from "./hash.js";

test("a hash is SHA-256 of the JSON with sorted keys, so stored keys stay valid", () => {
  // printf '{"a":[1,{"c":2,"d":3}],"b":"x"}' | sha256sum
  expect(hashOf({ b: "x", a: [1, { d: 3, c: 2 }], unset: undefined })).toBe("69c69a05ebe9c7f877ffca9e03eb71d3");
});
