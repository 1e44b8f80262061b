import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { codeOf, messageOf, UsageError } from "../../../errors.js";
import { writeWhole } from "../../../io/files.js";
import { type Task, withLock } from "../../../io/lock.js";
import { cachePath } from "../../../io/paths.js";
import { OfflineError } from "../../../io/retry.js";
import type { Binding } from "./binding.js";
import { type Gpu, packagesFor, SYSTEM, wantedGpu } from "./builds.js";

const VERSION = "3.22.3";
const JINJA = { "@huggingface/jinja": "0.5.13" };
const NPM_INSTALL = ["install", "--prefix=.", "--no-global", "--ignore-scripts", "--omit=optional", "--no-audit"];
/** npm's own waits would keep a machine with no network busy for minutes. */
const NPM_RETRIES = ["--fetch-retries=2", "--fetch-retry-mintimeout=500", "--fetch-retry-maxtimeout=2000"];
const NO_NETWORK = /\b(ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|ECONNREFUSED|ETIMEDOUT)\b/;

const folderOf = (gpu: Gpu): string => cachePath("llama", `${VERSION}-${SYSTEM}-${gpu === "none" ? "cpu" : gpu}`);
/** Written last, so that an install that was cut short is made again. */
const stampOf = (gpu: Gpu): string => join(folderOf(gpu), "installed");
const isInstalled = (gpu: Gpu): boolean => existsSync(stampOf(gpu));

async function npmInstall(gpu: Gpu, { signal, log }: Task): Promise<void> {
  const cwd = folderOf(gpu);
  log(`Installing llama.cpp in ${cwd} (about ${gpu === "cuda" ? "800" : gpu === "vulkan" ? "200" : "90"} MB, once).`);
  const dependencies = { ...Object.fromEntries(packagesFor(gpu).map((name) => [name, VERSION])), ...JINJA };
  await rm(cwd, { recursive: true, force: true });
  await writeWhole(join(cwd, "package.json"), JSON.stringify({ private: true, dependencies }));
  try {
    const shell = process.platform === "win32";
    await promisify(execFile)("npm", [...NPM_INSTALL, ...NPM_RETRIES, "--loglevel=error"], { cwd, signal, shell });
  } catch (error) {
    signal.throwIfAborted();
    if (codeOf(error) === "ENOENT") throw new UsageError("Installing llama.cpp needs npm on the PATH.");
    const offline = NO_NETWORK.exec(messageOf(error));
    if (offline) throw new OfflineError("install llama.cpp", offline[0]);
    throw new UsageError(`Could not install llama.cpp:\n${messageOf(error).trim().slice(-1200)}`);
  }
  await writeWhole(stampOf(gpu), "");
}

/** Installs the build for this machine, unless it is there. */
export async function installBinding(task: Task): Promise<Gpu> {
  const gpu = wantedGpu();
  const install = async (): Promise<void> => (isInstalled(gpu) ? undefined : npmInstall(gpu, task));
  if (!isInstalled(gpu)) await withLock(folderOf(gpu), task, install);
  return gpu;
}

/** Without a network, a build that was prepared on another kind of machine serves. Each can use the processor. */
async function findBuild(task: Task): Promise<Gpu> {
  try {
    return await installBinding(task);
  } catch (error) {
    const other = (["cuda", "vulkan", "none"] as const).find(isInstalled);
    if (!other || !(error instanceof OfflineError)) throw error;
    task.log(`Using ${folderOf(other)}. To fit this machine, prepare with SCIASSAY_GPU=${wantedGpu()}.`);
    return other;
  }
}

export async function loadBinding(task: Task): Promise<Binding> {
  const require = createRequire(join(folderOf(await findBuild(task)), "package.json"));
  const binding = await import(pathToFileURL(require.resolve("node-llama-cpp")).href);
  return { ...binding, Template: require("@huggingface/jinja").Template };
}
