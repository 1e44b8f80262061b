import { execFileSync, spawnSync } from "node:child_process";
import { expect } from "vitest";
import { program } from "../../../test/support/files.js";

/** Compiles `name`.tex with the real pdflatex, twice for its references, and gives the text of the PDF. */
export function typeset(test, cwd, name) {
  const [pdflatex, pdftotext] = [program(test, "pdflatex"), program(test, "pdftotext")];
  for (const _pass of [1, 2]) {
    const flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"];
    const { status, stdout } = spawnSync(pdflatex, [...flags, name], { cwd, encoding: "utf8" });
    expect(status, stdout.slice(-1500)).toBe(0);
  }
  return execFileSync(pdftotext, ["-layout", `${name}.pdf`, "-"], { cwd, encoding: "utf8" });
}
