import { join } from "node:path";
import { exportedCell } from "../engine/exchange/export.js";
import { loadCells } from "../engine/results/load.js";
import { UsageError } from "../errors.js";
import { Store } from "../store/store.js";
import { benchmarkFinder, type StoreOptions } from "./benchmarks.js";

export const EXPORT_FORMATS = ["upstream"] as const;

export interface ExportOptions extends StoreOptions {
  format: (typeof EXPORT_FORMATS)[number];
  out: string;
}

/** Writes a run's samples in another program's format. */
export async function exportRun(reference: string, options: ExportOptions): Promise<void> {
  await Store.open(options.store).during(async (store) => {
    const cells = await loadCells(store, [store.runs.find(reference)], benchmarkFinder(options));
    const benchmarks = [...new Set(cells.map((cell) => cell.benchmark))];
    for (const benchmark of benchmarks) {
      if (!benchmark.exportResults) throw new UsageError(`${benchmark.name} has no upstream format for results.`);
      const own = cells.filter((cell) => cell.benchmark === benchmark).map((cell) => exportedCell(store, cell));
      await benchmark.exportResults(own, benchmarks.length > 1 ? join(options.out, benchmark.name) : options.out);
    }
  });
}
