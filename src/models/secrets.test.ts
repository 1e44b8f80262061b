import { afterEach, expect, test, vi } from "vitest";
import { redact, redactMessage, rememberSecret } from "./secrets.js";

afterEach(() => vi.unstubAllEnvs());

test("a key is removed however it is spelt", () => {
  rememberSecret("sk-1234");
  rememberSecret("sk-1234/long+er=\n");
  expect(redact("sk-1234, sk-1234/long+er=, ?k=sk-1234%2Flong%2Ber%3D")).toBe("[redacted], [redacted], ?k=[redacted]");
});

test("variables named like keys are secret, and other settings are not", () => {
  vi.stubEnv("SOME_SERVICE_TOKEN", "hf_a1b2c3d4e5");
  vi.stubEnv("MAX_TOKEN", "1234567890");
  vi.stubEnv("SSH_KEY", "/home/ann/.ssh/id_ed25519");
  rememberSecret(undefined);
  expect(redact("hf_a1b2c3d4e5 1234567890 /home/ann/.ssh/id_ed25519")).toBe(
    "[redacted] 1234567890 /home/ann/.ssh/id_ed25519",
  );
});

test("a dummy key does not mangle a reply, but is kept out of errors", () => {
  for (const dummy of ["", "x", "EMPTY", "anything", "1234"]) rememberSecret(dummy);
  const text = "x = 1234 if anything is EMPTY";
  expect(redact(text)).toBe(text);
  expect(redactMessage("Bad key: anything.")).toBe("Bad key: [redacted].");
});
