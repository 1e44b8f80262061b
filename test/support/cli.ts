import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Starts the built command line. `finished` gives `{ code, signal, stdout, stderr, json }`. */
export function startCli(args, { cwd, env, input } = {}) {
  const child = spawn(process.execPath, [CLI, ...args.map(String)], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => child.kill("SIGKILL"));
  child.stdin.on("error", () => undefined).end(input);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const finished = new Promise((resolve) =>
    child.on("close", (code, signal) => {
      const json = args.includes("--json") && output.stdout ? JSON.parse(output.stdout) : undefined;
      resolve({ code, signal, ...output, json });
    }),
  );
  return { child, output, finished };
}

export function cli(args, options) {
  return startCli(args, options).finished;
}
