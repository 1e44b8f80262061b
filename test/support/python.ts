import { existsSync } from "node:fs";
import { cachePath } from "../../src/io/paths.js";

/** A Python with NumPy, SciPy, xarray and gsw. Skips the test where there is none. */
export function sciencePython(test) {
  const path = process.env.SCIASSAY_TEST_PYTHON ?? cachePath("python", "bin", "python");
  test.skip(!existsSync(path), "needs the environment that `sciassay setup python` builds");
  return path;
}
