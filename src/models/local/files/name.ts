import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { UsageError } from "../../../errors.js";
import { isHubRepo } from "../../../io/hub.js";
import { modelIdOf } from "../../providers/spec.js";
import type { ModelSpec } from "../../types.js";

/** `local/owner/name[@revision][:variant]` or `local/PATH[:variant]`. */
export interface ModelName {
  /** A hub repository, or a path. */
  location: string;
  onDisk: boolean;
  revision?: string;
  /** A quantisation such as Q8_0, or the name of one GGUF file. */
  variant?: string;
}

const PATH_START = /^(\.{1,2}([\\/]|$)|[\\/]|[a-z]:[\\/])/i;

export function parseModelName(spec: ModelSpec): ModelName {
  const id = modelIdOf(spec).replace(/^~(?=[\\/])/, homedir);
  if (existsSync(id)) return { location: id, onDisk: true };
  const [, location = id, variant] = /^(.{2,}):([^:\\]+)$/.exec(id) ?? [];
  if (PATH_START.test(location) || existsSync(location) || /\.gguf$/i.test(location)) {
    return { location, onDisk: true, variant };
  }
  const [repo = "", revision, ...more] = location.split("@");
  if (isHubRepo(repo) && revision !== "" && more.length === 0) {
    return { location: repo, onDisk: false, revision, variant };
  }
  throw new UsageError(
    `${spec.name}: name a hub repository, as in local/HuggingFaceTB/SmolLM2-135M-Instruct, ` +
      "or a path, as in local/./model.gguf",
  );
}
