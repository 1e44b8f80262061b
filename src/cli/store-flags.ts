import type { Command } from "commander";

export interface StoreFlags {
  store?: string;
  json?: boolean;
}

export function addStoreFlag(command: Command): Command {
  return command.option("--store <dir>", "where runs and replies are kept (default: .sciassay)");
}

export function addStoreFlags(command: Command): Command {
  return addStoreFlag(command).option("--json", "print the results as JSON");
}

export const RUN_ARGUMENT = "a run's id, its name, or latest";
