import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "vite";

/** With all that they import in turn, which a user's package manager may keep out of our reach. */
const BUNDLED = [
  /^@(ai-sdk|smithy|aws-crypto)\//,
  ...["aws4fetch", "commander", "eventsource-parser", "jsonrepair", "pure-rand", "tslib", "undici", "zod"],
];

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

rmSync(path("dist"), { recursive: true, force: true });
try {
  execFileSync(process.execPath, [path("node_modules/typescript/bin/tsc"), "-p", path("")], { stdio: [0, 2, 2] });
} catch {
  process.exit(1);
}

// The command is bundled with what every run loads, since Node takes a third of a second to find those 400 files.
// Its parts stay two folders deep, which is where `packagePath` looks from. The library is left as tsc wrote it.
await build({
  configFile: false,
  logLevel: "warn",
  ssr: { noExternal: BUNDLED },
  build: {
    ssr: path("dist/cli/main.js"),
    outDir: path("dist"),
    emptyOutDir: false,
    target: "node20",
    license: { fileName: "bundle/licenses.md" },
    rolldownOptions: { output: { entryFileNames: "cli/main.js", chunkFileNames: "bundle/[name]-[hash].js" } },
  },
});
chmodSync(path("dist/cli/main.js"), 0o755);

await build({
  root: path("src/viewer/page"),
  configFile: false,
  logLevel: "warn",
  build: {
    outDir: path("dist/viewer/page"),
    emptyOutDir: true,
    // The first versions with light-dark(), which the page's colours use.
    target: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licenses.md" },
  },
});
