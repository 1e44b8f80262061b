import { createHash } from "node:crypto";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cachePath } from "../../src/io/paths.js";
import { tempFolder } from "./files.js";
import { serve } from "./servers.js";

/** A stand-in for the Hugging Face hub, for `HF_ENDPOINT`. `repos` holds the files of each repository, by path. */
export function serveHub(repos, { token } = {}) {
  const bytesOf = (content) => (content instanceof Uint8Array ? content : Buffer.from(JSON.stringify(content)));
  return serve(({ url, headers }) => {
    if (token && headers.authorization !== `Bearer ${token}`) return { status: 401 };
    const listed = repos[/^\/api\/\w+\/(.+)\/tree\//.exec(url)?.[1]];
    if (listed) {
      const entryOf = ([path, content]) => {
        const oid = createHash("sha256").update(bytesOf(content)).digest("hex");
        return { type: "file", path, size: bytesOf(content).length, lfs: { oid } };
      };
      return { json: Object.entries(listed).map(entryOf) };
    }
    const [, repo, path] = /^(?:\/datasets)?\/(.+)\/resolve\/[^/]+\/(.+)$/.exec(url) ?? [];
    return repos[repo]?.[path] ? { body: bytesOf(repos[repo][path]) } : { status: 404 };
  });
}

/** An empty cache folder that shares the real one's llama.cpp, which takes long to install. */
export function cacheWithRuntime() {
  const folder = tempFolder();
  mkdirSync(cachePath("llama"), { recursive: true });
  symlinkSync(cachePath("llama"), join(folder, "llama"));
  return folder;
}
