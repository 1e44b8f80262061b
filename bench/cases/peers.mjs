// Beside promptfoo and Inspect. They are installed into the cache folder, and run where there is only loopback.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachePath } from "../../dist/io/paths.js";
import { ratioRow, supportFile } from "../support/harness.mjs";

export const onRequest = true;

const PROMPTFOO = "0.126.0";
const INSPECT = "0.3.298";

function install(folder) {
  const installed = join(folder, "installed");
  if (existsSync(installed)) return;
  const run = (file, ...args) => execFileSync(file, args, { cwd: folder, stdio: [0, 2, 2] });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}");
  // Its optional packages are providers that take gigabytes. Only its database's binary is needed.
  const packages = [`promptfoo@${PROMPTFOO}`, `node-linux-${process.arch}@22`, `@libsql/linux-${process.arch}-gnu`];
  run("npm", "install", "--ignore-scripts", "--omit=optional", "--loglevel=error", ...packages);
  run("python3", "-m", "venv", "venv");
  run(join(folder, "venv/bin/pip"), "install", "--quiet", `inspect-ai==${INSPECT}`, "openai");
  writeFileSync(installed, "");
}

export default () => {
  const folder = cachePath("bench", `promptfoo-${PROMPTFOO}-inspect-${INSPECT}`);
  install(folder);
  const command = ["--dev-bind", "/", "/", "--unshare-net", process.execPath, supportFile("race-peers.mjs"), folder];
  const times = JSON.parse(execFileSync("bwrap", command, { stdio: [0, "pipe", 2] }));
  const rows = (peer, theirs, limit) =>
    Object.entries({ "task file": times.file, generated: times.generated }).map(([tasks, ours]) =>
      ratioRow(`1,000 samples: CPU time against ${peer} (${tasks})`, { ours, theirs, unit: "s", limit }),
    );
  return [...rows(`promptfoo ${PROMPTFOO}`, times.promptfoo, 1 / 8), ...rows(`Inspect ${INSPECT}`, times.inspect, 1)];
};
