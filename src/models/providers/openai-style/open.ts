import type { Vendor } from "../http/provider.js";
import type { Dialect } from "./model.js";

/** Loads the SDK only when a model is connected. */
export function speaking(dialect: Dialect = {}): Vendor["open"] {
  return async (connection) => (await import("./model.js")).openAiStyleModel(connection, dialect);
}
