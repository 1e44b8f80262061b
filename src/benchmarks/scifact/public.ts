import type { ScifactBuild, ScifactBuildOptions } from "./build/index.js";

export type { SourceFault } from "./build/documents.js";
export type { ScifactBuild, ScifactBuildOptions } from "./build/index.js";
export type { MissingSource } from "./build/knowledge.js";

/** Makes a concept file and its knowledge base, in the original's formats. The same call again resumes it. */
export async function buildScifact(options: ScifactBuildOptions): Promise<ScifactBuild> {
  return (await import("./build/index.js")).build(options);
}
