import { messageOf, UsageError } from "../../../errors.js";
import type { Task } from "../../../io/lock.js";
import { UnsupportedModel } from "../cannot-load.js";
import type { Binding, Llama, LlamaModel, Threads } from "./binding.js";
import { wantedGpu } from "./builds.js";
import { allowedCores, watchFreeCores } from "./cores.js";
import { loadBinding } from "./install.js";

/** llama.cpp, started once for all the models of this process. */
export class Runtime {
  readonly threads: Threads;
  readonly #freeCores: () => number;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly binding: Binding,
    readonly llama: Llama,
    /** llama.cpp logs why a model did not load, and throws only that it did not. */
    private readonly logged: string[],
  ) {
    this.threads = { ideal: Math.max(1, Math.min(llama.cpuMathCores, allowedCores())), min: 1 };
    this.#freeCores = watchFreeCores(this.threads.ideal);
  }

  /** One piece of work at a time, whichever model it is for, since each uses every free core. */
  inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => {
      signal.throwIfAborted();
      return work();
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** A short computation, between which a call can be stopped and the number of threads can change. */
  step<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    this.llama.maxThreads = this.#freeCores();
    return work();
  }

  /** The model is freed again if `open` fails. */
  load<T>(modelPath: string, signal: AbortSignal, open: (model: LlamaModel) => Promise<T>): Promise<T> {
    return this.inTurn(signal, async () => {
      // A context keeps the limit that it was made under.
      this.llama.maxThreads = this.threads.ideal;
      this.logged.length = 0;
      let model: LlamaModel | undefined;
      try {
        model = await this.llama.loadModel({ modelPath, loadSignal: signal });
        return await open(model);
      } catch (error) {
        await model?.dispose();
        signal.throwIfAborted();
        if (error instanceof UsageError || error instanceof UnsupportedModel) throw error;
        throw new UnsupportedModel(`llama.cpp could not load it (${this.logged[0] ?? messageOf(error)})`);
      }
    });
  }
}

async function start(task: Task): Promise<Runtime> {
  const binding = await loadBinding(task);
  const gpu = wantedGpu();
  const logged: string[] = [];
  const logger = (_level: string, message: string): unknown => logged.length === 0 && logged.push(message.trim());
  const prebuiltOnly = { build: "never", skipDownload: true, progressLogs: false };
  const llama = await binding
    .getLlama({ ...prebuiltOnly, gpu: gpu !== "none" && "auto", logLevel: "error", logger })
    .catch((error) => {
      throw new UsageError(
        `llama.cpp does not start on this system (${messageOf(error)}). Serve the model with vLLM or Ollama.`,
      );
    });
  if (gpu === "cuda" && !llama.gpu) {
    task.log("llama.cpp cannot use the GPU, and runs on the processor. It needs CUDA's runtime and cuBLAS, or Vulkan.");
  }
  return new Runtime(binding, llama, logged);
}

let started: Promise<Runtime> | undefined;

export function startRuntime(task: Task): Promise<Runtime> {
  started ??= start(task).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}
