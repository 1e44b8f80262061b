import { Command } from "commander";
import { loadCommand } from "../../dist/cli/commands.js";

/** The command that these arguments would be given to, with its flags and subcommands. Nothing is run. */
export async function commandFor([name, ...args]) {
  const command = new Command(name);
  await (await loadCommand(name)).register(command, args);
  return command;
}
