import type { Benchmark } from "../engine/contract/index.js";

/** In the order of the scorecard. */
export const BENCHMARK_NAMES = ["sciconv", "fathom", "scir", "scifact"] as const;

export type BenchmarkName = (typeof BENCHMARK_NAMES)[number];

export function isBuiltIn(name: string): name is BenchmarkName {
  return (BENCHMARK_NAMES as readonly string[]).includes(name);
}

export async function builtIn(name: BenchmarkName): Promise<Benchmark> {
  return (await import(/* @vite-ignore */ `./${name}/index.js`)).default;
}
