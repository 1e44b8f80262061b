import { z } from "zod";
import { validate } from "../io/validate.js";
import { Store } from "../store/store.js";
import { benchmarkFinder, type StoreOptions } from "./benchmarks.js";

export interface ViewOptions extends StoreOptions {
  /** The run that `url` leads to: its id, its name or `latest`. By default it leads to the list of runs. */
  run?: string;
  /** By default 7341, or any free port if that is taken. 0 is any free port. */
  port?: number;
}

export interface Viewer {
  url: string;
  close(): Promise<void>;
}

const portSchema = z.int().min(0).max(65_535).optional();

/** Serves the viewer on loopback, until it is closed. */
export async function view(options: ViewOptions = {}): Promise<Viewer> {
  const port = validate(portSchema, options.port, "--port");
  const { serveViewer } = await import("../viewer/server.js");
  const store = Store.open(options.store);
  try {
    const path = options.run === undefined ? "/" : `/runs/${store.runs.find(options.run).id}`;
    const { origin, close } = await serveViewer(store, benchmarkFinder(options), port);
    let closed: Promise<void> | undefined;
    return { url: origin + path, close: () => (closed ??= store.during(close)) };
  } catch (error) {
    store.database.close();
    throw error;
  }
}
