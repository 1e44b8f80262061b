import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { program } from "../../../test/support/files.js";

const OFFLINE = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
const PATIENCE_MS = 60_000;

let launched: Promise<Browser> | undefined;
afterAll(async () => (await launched)?.close());

/** A fresh page in real Chromium. The test fails if the page raises an error, or asks anyone but the viewer. */
export async function openPage(test, url, options) {
  const executablePath = program(test, "chromium");
  launched ??= chromium.launch({ executablePath, args: OFFLINE });
  const page = await (await launched).newPage(options);
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return {
    page,
    shows: (text) =>
      expect
        .poll(async () => (await page.innerText("body")).replace(/\s+/g, " "), { timeout: PATIENCE_MS })
        .toContain(text),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}
