export type H5wasm = typeof import("h5wasm/node");

let loading: Promise<H5wasm> | undefined;

export function loadH5wasm(): Promise<H5wasm> {
  loading ??= import("h5wasm/node").then(async (library) => {
    // Without this, a failed read prints a message and returns whatever was in memory.
    (await library.ready).activate_throwing_error_handler();
    return library;
  });
  return loading;
}
