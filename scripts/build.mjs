import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

rmSync(path("dist"), { recursive: true, force: true });
try {
  execFileSync(process.execPath, [path("node_modules/typescript/bin/tsc"), "-p", path("")], { stdio: [0, 2, 2] });
} catch {
  process.exit(1);
}
chmodSync(path("dist/cli/main.js"), 0o755);
