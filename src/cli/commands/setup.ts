import type { Command } from "commander";
import { interruptible } from "../../engine/run/finish.js";
import type { Task } from "../../io/lock.js";
import { interruptSignal } from "../interrupt.js";
import { log, print } from "../output.js";

function untilInterrupted(work: (task: Task) => Promise<void>): Promise<void> {
  const signal = interruptSignal();
  return interruptible(signal, () => work({ signal, log }));
}

async function setUpLocal(names: string[], task: Task): Promise<void> {
  const { local, setupLocal } = await import("../../models/local/index.js");
  const specs = names.map((name) => ({ name: name.startsWith("local/") ? name : `local/${name}` }));
  for (const spec of specs) await local.describe(spec);
  const { release, device } = await setupLocal(task);
  print(`Ready: llama.cpp ${release} (device: ${device})`);
  for (const spec of specs) {
    await local.prepare(spec, task);
    print(`Ready: ${spec.name}`);
  }
}

async function setUpPython(task: Task): Promise<void> {
  const { setupPython } = await import("../../benchmarks/fathom/python/setup.js");
  print(await setupPython(task));
}

export function register(command: Command): void {
  command
    .command("local")
    .description("install llama.cpp in the cache folder, and fetch models for it")
    .argument("[model...]", "such as local/HuggingFaceTB/SmolLM2-135M-Instruct")
    .action((names: string[]) => untilInterrupted((task) => setUpLocal(names, task)));
  command
    .command("python")
    .description("build the Python environment that FATHOM's scripts run in, and print its interpreter's path")
    .action(() => untilInterrupted(setUpPython));
}
