import { EXIT, log } from "./output.js";

let controller: AbortController | undefined;

/** Aborted by Ctrl-C or SIGTERM. A second Ctrl-C exits at once. */
export function interruptSignal(): AbortSignal {
  if (controller) return controller.signal;
  const stopper = new AbortController();
  controller = stopper;
  let firstAt: number | undefined;
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.on(name, () => {
      // npm passes on a Ctrl-C that the terminal has already sent.
      if (firstAt !== undefined && performance.now() - firstAt > 500) process.exit(EXIT.incomplete);
      if (firstAt === undefined) log("Stopping...");
      firstAt ??= performance.now();
      stopper.abort();
    });
  }
  return stopper.signal;
}
