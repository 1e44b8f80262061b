import type { Command } from "commander";
import { UsageError } from "../../errors.js";
import { prepare } from "../../library/prepare.js";
import { EXIT, print, printJson } from "../output.js";
import { addRunFlags, type RunFlags } from "../run-flags.js";

export async function register(command: Command, args: string[]): Promise<void> {
  const optionsOf = await addRunFlags(command, args);
  command.action(async (_, flags: RunFlags) => {
    if (flags.dryRun) throw new UsageError("prepare has no dry run. To check a run file, give it to `run --dry-run`.");
    const prepared = await prepare(optionsOf(flags));
    const { cache, benchmarks, models, remoteModels, skipped } = prepared;
    if (skipped.length > 0) process.exitCode = EXIT.problems;
    if (flags.json) return printJson(prepared);
    print(`Ready: ${[...benchmarks, ...models].join(", ")}`);
    for (const { benchmark, reason } of skipped) print(`Not ready: ${benchmark}. ${reason}`);
    if (remoteModels.length > 0) print(`The run must be able to reach: ${remoteModels.join(", ")}`);
    print(`On another machine, set SCIASSAY_CACHE to ${cache}, or to a copy of it.`);
  });
}
