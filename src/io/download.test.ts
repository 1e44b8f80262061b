import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../../test/support/files.js";
import { serve } from "../../test/support/servers.js";
import { IncompleteError } from "../errors.js";
import { download, freeBytes } from "./download.js";

// A text whose sums are widely published.
const TEXT = "The quick brown fox jumps over the lazy dog";
const sha256 = "d7a8fbb307d7809469ca9abcb0082e4f8d5651e46d3cdb762d02d0bf37c9e592";
const md5 = "9e107d9d372bb6826bd81d3542a419d6";

function ranged({ headers }, etag = '"v1"') {
  const start = Number(/\d+/.exec(headers.range)?.[0] ?? 0);
  if (start === 0 || (headers["if-range"] ?? etag) !== etag) return { headers: { etag }, body: TEXT };
  if (start >= TEXT.length) return { status: 416, body: "" };
  return { status: 206, headers: { "content-range": `bytes ${start}-42/43` }, body: TEXT.slice(start) };
}

async function setUp(handle, files) {
  const { url, requests } = await serve(handle);
  const folder = tempFolder(files);
  const path = join(folder, "fox.txt");
  const lines = [];
  const options = { url, path, signal: new AbortController().signal, log: (line) => lines.push(line), retryDelayMs: 1 };
  const get = (more) => download({ ...options, ...more }).then(() => readFileSync(path, "utf8"));
  return { get, requests, lines, left: () => readdirSync(folder) };
}

test.each([{ sha256 }, { md5 }, { size: 43 }])("a file that passes %j is fetched once", async (check) => {
  const { get, requests, left } = await setUp((request) => ranged(request), { "fox.txt": "damaged" });
  expect([await get(check), await get(check)]).toEqual([TEXT, TEXT]);
  expect([requests.length, left()]).toEqual([1, ["fox.txt"]]);
});

test.each([
  [{ sha256 }, "sha256 checksum"],
  [{ md5 }, "md5 checksum"],
  [{ size: 43 }, "has 5 bytes, not 43"],
])("a file that fails %j is not kept", async (check, cause) => {
  const { get, left } = await setUp(() => ({ body: "other" }));
  await expect(get(check)).rejects.toThrow(cause);
  expect(left()).toEqual([]);
});

test("a stalled download goes on from where it stopped", async () => {
  const { get, requests, lines } = await setUp((request, response) => {
    if (request.headers.range) return ranged(request);
    response.writeHead(200, { etag: '"v1"', "content-length": 43 }).write(TEXT.slice(0, 10));
  });
  expect(await get({ stallMs: 500 })).toBe(TEXT);
  expect(requests.at(-1).headers).toMatchObject({ range: "bytes=10-", "if-range": '"v1"' });
  expect(lines[0]).toContain("went silent");
});

test.each([
  ["good bytes", { "fox.txt.partial": "The quick" }, { sha256 }, ["bytes=9-"]],
  ["bad bytes", { "fox.txt.partial": "The QUICK" }, { sha256 }, ["bytes=9-", undefined]],
  ["too many bytes", { "fox.txt.partial": `${TEXT}!` }, { sha256 }, ["bytes=44-", undefined]],
  ["an older version", { "fox.txt.partial": "Old", "fox.txt.partial-version": '"v0"' }, {}, ["bytes=3-"]],
  ["bytes that nothing vouches for", { "fox.txt.partial": "Old" }, {}, [undefined]],
])("after a run that left %s, the file is right", async (_, files, check, ranges) => {
  const { get, requests } = await setUp((request) => ranged(request), files);
  expect(await get(check)).toBe(TEXT);
  expect(requests.map(({ headers }) => headers.range)).toEqual(ranges);
});

test("busy servers and resets are tried again, up to a limit; a missing file is not", async () => {
  const answers = [{ status: 503 }, "reset", { status: 429, headers: { "retry-after": "0" } }, { body: TEXT }];
  expect(await (await setUp(() => answers.shift())).get()).toBe(TEXT);
  await expect((await setUp(() => ({ status: 500 }))).get()).rejects.toThrow(IncompleteError);
  const missing = await setUp(() => ({ status: 404 }));
  await expect(missing.get()).rejects.toThrow("answered 404");
  expect(missing.requests).toHaveLength(1);
});

test("several fetches of one file share one transfer, even over the lock of a killed process", async () => {
  const files = { "fox.txt.lock": `${spawnSync(process.execPath, ["--version"]).pid} ${hostname()}` };
  const { get, requests, left } = await setUp((request) => ranged(request), files);
  expect(await Promise.all([get(), get(), get()])).toEqual([TEXT, TEXT, TEXT]);
  expect([requests.length, left()]).toEqual([1, ["fox.txt"]]);
});

test("a live process's lock is waited for, until the signal", async () => {
  const { get, requests } = await setUp(() => ({ body: TEXT }), { "fox.txt.lock": `${process.ppid} ${hostname()}` });
  await expect(get({ signal: AbortSignal.timeout(50) })).rejects.toThrow(/timeout/);
  expect(requests).toEqual([]);
});

test("a slow download reports its progress", async () => {
  let now = Date.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 6000));
  onTestFinished(() => clock.mockRestore());
  const { get, lines } = await setUp(() => ({ body: Buffer.alloc(3e6) }));
  await get({ size: 3e6 });
  expect(lines.at(-1)).toBe("fox.txt: 3 MB of 3 MB");
});

test("a file too large for the disk is refused before any request", async () => {
  const { get, requests } = await setUp(() => ({ body: TEXT }));
  const size = 2 * (await freeBytes(join(tempFolder(), "not", "made", "yet")));
  await expect(get({ size })).rejects.toThrow("but the disk has");
  expect(requests).toEqual([]);
});
