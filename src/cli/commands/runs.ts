import type { Command } from "commander";
import { formatUsd } from "../../format.js";
import { listRuns } from "../../library/runs.js";
import { print, printJson, printTable } from "../output.js";
import { addStoreFlags, type StoreFlags } from "../store-flags.js";

export function register(command: Command): void {
  addStoreFlags(command).action(async ({ store, json }: StoreFlags) => {
    const runs = await listRuns({ store });
    if (json) return printJson(runs);
    if (runs.length === 0) return print("No runs yet. Try: sciassay run scir --model baseline/random");
    const rows = runs.map(({ run, names, kind, parent, updatedAt, benchmarks, models, counts, costUsd }) => [
      run,
      names.join(", "),
      parent ? `score of ${parent}` : kind,
      updatedAt.slice(0, 16).replace("T", " "),
      benchmarks.join(", "),
      `${counts.scored}/${counts.total}${counts.failed > 0 ? ` (${counts.failed} failed)` : ""}`,
      formatUsd(costUsd),
      models.join(", "),
    ]);
    printTable(["run", "name", "kind", "last used (UTC)", "benchmark", "scored", "cost", "models"], rows);
  });
}
