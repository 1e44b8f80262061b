import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../../errors.js";

export type Gpu = "cuda" | "vulkan" | "metal" | "none";

/** The prebuilt packages of each system, by kind of GPU. Vulkan stands in where CUDA's libraries are missing. */
const BUILDS: Record<string, Partial<Record<Gpu, string[]>>> = {
  "linux-x64": pcBuilds("linux-x64"),
  "linux-arm64": { none: ["linux-arm64"] },
  "win32-x64": pcBuilds("win-x64"),
  "win32-arm64": { none: ["win-arm64"] },
  "darwin-arm64": { metal: ["mac-arm64-metal"] },
  "darwin-x64": { none: ["mac-x64"] },
};

function pcBuilds(base: string): Partial<Record<Gpu, string[]>> {
  const vulkan = [base, `${base}-vulkan`];
  return { none: [base], vulkan, cuda: [...vulkan, `${base}-cuda`, `${base}-cuda-ext`] };
}

export const SYSTEM = `${process.platform}-${process.arch}`;

function presentGpu(): Gpu {
  const windows = (file: string): string => join(process.env.SystemRoot ?? "/", "System32", file);
  if (["/dev/nvidiactl", "/usr/lib/wsl/lib/libcuda.so", windows("nvml.dll")].some(existsSync)) return "cuda";
  return ["/dev/dri/renderD128", windows("vulkan-1.dll")].some(existsSync) ? "vulkan" : "none";
}

/** The kind of GPU to install for: this machine's, or `SCIASSAY_GPU`, as on a cluster's login node. */
export function wantedGpu(): Gpu {
  const kinds = Object.keys(BUILDS[SYSTEM] ?? {}) as Gpu[];
  if (!kinds[0]) throw new UsageError(`llama.cpp has no build for ${SYSTEM}. Serve the model with vLLM or Ollama.`);
  const asked = process.env.SCIASSAY_GPU?.trim().toLowerCase();
  const gpu = kinds.find((kind) => kind === (asked || presentGpu()));
  if (asked && !gpu) throw new UsageError(`SCIASSAY_GPU is "${asked}". On this system it may be: ${kinds.join(", ")}.`);
  return gpu ?? kinds[0];
}

export function packagesFor(gpu: Gpu): string[] {
  return ["node-llama-cpp", ...(BUILDS[SYSTEM]?.[gpu] ?? []).map((build) => `@node-llama-cpp/${build}`)];
}
