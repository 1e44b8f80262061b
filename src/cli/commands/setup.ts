import type { Command } from "commander";
import { setupLocal, setupPython } from "../../library/setup.js";
import { interruptSignal } from "../interrupt.js";
import { log, print } from "../output.js";

async function setUpLocal(names: string[]): Promise<void> {
  const { release, device, models } = await setupLocal({ models: names, signal: interruptSignal(), log });
  for (const ready of [`llama.cpp ${release} (device: ${device})`, ...models]) print(`Ready: ${ready}`);
}

export function register(command: Command): void {
  command
    .command("local")
    .description("install llama.cpp in the cache folder, and fetch models for it")
    .argument("[model...]", "such as local/HuggingFaceTB/SmolLM2-135M-Instruct")
    .action(setUpLocal);
  command
    .command("python")
    .description("build the Python environment that FATHOM's scripts run in, and print its interpreter's path")
    .action(async () => print(await setupPython({ signal: interruptSignal(), log })));
}
