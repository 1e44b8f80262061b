import { type Command, Option } from "commander";
import { EXPORT_FORMATS, type ExportOptions, exportRun } from "../../library/export.js";
import { log } from "../output.js";
import { addStoreFlag, RUN_ARGUMENT } from "../store-flags.js";

export function register(command: Command): void {
  addStoreFlag(command)
    .argument("<run>", RUN_ARGUMENT)
    .addOption(new Option("--format <format>").choices(EXPORT_FORMATS).default("upstream"))
    .requiredOption("--out <path>", "where to write")
    .action(async (run: string, flags: ExportOptions) => {
      await exportRun(run, flags);
      log(`Wrote ${flags.out}`);
    });
}
