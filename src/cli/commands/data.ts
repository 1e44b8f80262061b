import type { Command } from "commander";
import { BENCHMARK_NAMES } from "../../benchmarks/index.js";
import { describeOptions } from "../../engine/plan/options.js";
import { loadBenchmark } from "../../library/benchmarks.js";
import { pullData } from "../../library/data.js";
import { addOptionFlags } from "../benchmark-flags.js";
import { interruptSignal } from "../interrupt.js";
import { log, print } from "../output.js";

export async function register(command: Command, [, name]: string[]): Promise<void> {
  const pull = command
    .command("pull")
    .description("fetch the released data into the cache folder, for --data released")
    .usage("<benchmark> [options]")
    .argument("<benchmark>", BENCHMARK_NAMES.join(", "));
  const loaded = name === undefined || name.startsWith("-") ? undefined : await loadBenchmark(name);
  const optionsOf = addOptionFlags(pull, describeOptions(loaded?.benchmark.download?.options));
  pull.action(async (benchmark: string, flags: Record<string, unknown>) => {
    print(await pullData(benchmark, { options: optionsOf(flags), signal: interruptSignal(), log }));
  });
}
