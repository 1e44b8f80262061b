// Lets `npm start`, `npm test` and `npm pack` work in a fresh clone, and after the lock file changes.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const packagesOf = (path) => JSON.parse(readFileSync(new URL(path, root), "utf8")).packages;

function isInstalled() {
  const record = "node_modules/.package-lock.json";
  if (!existsSync(new URL(record, root))) return false;
  const installed = packagesOf(record);
  return Object.entries(packagesOf("package-lock.json")).every(
    ([path, wanted]) => path === "" || wanted.optional || installed[path]?.version === wanted.version,
  );
}

if (!isInstalled()) {
  console.error("Installing dependencies...");
  const install = [process.env.npm_execpath, "ci", "--include=dev", "--ignore-scripts", "--no-global"];
  process.exit(spawnSync(process.execPath, install, { cwd: root, stdio: ["ignore", 2, 2] }).status ?? 1);
}
