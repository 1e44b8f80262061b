import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { CLI, cli } from "../support/cli.js";
import { program, tempFolder } from "../support/files.js";
import { sumsSetting } from "../support/sums-model.js";

/** Runs a shell script, in which "$@" is the command, on a file system that the mounts have changed. */
async function withMounts(test, mounts, script, args) {
  const command = ["sh", "-c", script, "sh", process.execPath, CLI, ...args.map(String)];
  return promisify(execFile)(program(test, "bwrap"), ["--dev-bind", "/", "/", ...mounts, ...command]);
}

/** A store with a finished run, closed by the end of its process. */
async function finishedStore() {
  const setting = await sumsSetting();
  expect((await cli(setting.args())).code).toBe(0);
  return { ...setting, file: join(setting.store, "store.db") };
}

test("a full disk stops the run with its cause, and with space again only the calls in flight are repeated", async (t) => {
  const { args, calls, store } = await sumsSetting();
  const script = `head -c 15500000 /dev/zero > ${store}/filler
    "$@" > /dev/null; echo "exit $?" >&2; rm ${store}/filler; "$@"`;
  const mounts = ["--size", "16000000", "--tmpfs", store];
  const { stdout, stderr } = await withMounts(t, mounts, script, args("--concurrency", 4, "--json"));
  expect(stderr).toMatch(/disk may be full.*exit 3/s);
  expect(stderr).not.toMatch(/^\s+at /m);
  const [cell] = JSON.parse(stdout).cells;
  expect(cell.metrics.accuracy).toMatchObject({ value: 0.75, n: 200 });
  expect(calls.length).toBeGreaterThan(200);
  expect(calls.length).toBeLessThanOrEqual(204);
});

test("a read-only store is refused before any call, and says what to do", async (t) => {
  const { args, calls, store } = await finishedStore();
  const { stderr } = await withMounts(t, ["--ro-bind", store, store], '"$@"; echo "exit $?" >&2', args("--epochs", 2));
  expect(stderr).toMatch(/read-only.*Copy it to a writable folder.*exit 2/s);
  expect(calls).toHaveLength(200);
});

test.for([
  ["text", () => "Not a database at all.\n".repeat(500)],
  ["a copy that was cut short", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["overwritten pages", (bytes) => bytes.fill(0xff, 4096)],
])("a store damaged into %s is named as damaged, and left as it is", async ([, damage]) => {
  const { args, calls, file, store } = await finishedStore();
  const damaged = Buffer.from(damage(readFileSync(file)));
  writeFileSync(file, damaged);
  for (const command of [args(), ["show", "latest", "--store", store], ["runs", "--store", store]]) {
    expect(await cli(command)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/damaged.*recover/),
    });
  }
  expect(readFileSync(file).equals(damaged)).toBe(true);
  expect(calls).toHaveLength(200);
});

test("a store from a newer version is refused, and left as it is", async () => {
  const { args, file, store } = await finishedStore();
  // SQLite keeps user_version at offset 60 of the file.
  const newer = readFileSync(file);
  newer.writeUInt32BE(999, 60);
  writeFileSync(file, newer);
  for (const command of [args(), ["runs", "--store", store]]) {
    expect(await cli(command)).toMatchObject({ code: 2, stderr: expect.stringMatching(/newer sciassay \(format 999/) });
  }
  expect(readFileSync(file).equals(newer)).toBe(true);
});

test("another program's database is never written to", async () => {
  const { args, store } = await sumsSetting();
  const other = new Sqlite(join(store, "store.db"));
  other.exec("CREATE TABLE recipes (name TEXT)");
  expect(await cli(args())).toMatchObject({ code: 2, stderr: expect.stringContaining("another program's database") });
  expect(other.prepare("SELECT name FROM sqlite_schema").all()).toEqual([{ name: "recipes" }]);
});

test("a file given as the store is refused", async () => {
  const { args } = await sumsSetting();
  const file = join(tempFolder({ "results.db": "" }), "results.db");
  expect(await cli(args("--store", file))).toMatchObject({ code: 2, stderr: expect.stringContaining("a folder") });
});
