import { expect, test } from "vitest";
import { tempFolder } from "../../../test/support/files.js";
import { typeset } from "../testing/typeset.js";
import { tableLatex } from "./latex.js";

const measure = (value) => ({ value, low: value - 0.01, high: value + 0.01, n: 20, unit: "percent" });

/** In two columns, with nothing but the packages that a table asks for. */
function printed(t, table) {
  const paper = String.raw`\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\pagestyle{empty}
\begin{document}\input{table}\end{document}`;
  const tex = tableLatex({ kind: "table", id: "t", title: "Title", notes: [], ...table });
  return typeset(t, tempFolder({ "paper.tex": paper, "table.tex": tex }), "paper");
}

test("names are printed and never obeyed, in a row, a heading, a caption and a note", (t) => {
  const names = ["Qwen_2.5%&#", "[3cm]", "*star", "\\input{/none}", "a--b<c>|$x$", "αβΩ−7", "中", "}{~^"];
  const all = names.join(" ");
  const rows = names.map((name) => [name, measure(-0.125)]);
  const text = printed(t, { title: all, caption: all, notes: [all], columns: [all, "Value"], rows });
  for (const shown of ["2.5%&#", "[3cm]", "*star", "\\input{/none}", "a--b<c>|$x$", "αβ", "−7", "[U+4E2D]"]) {
    expect(text.replace(/\s/g, "").split(shown).length - 1, shown).toBe(5);
  }
  expect(text).toContain("−12.5%");
});

test("any character compiles", (t) => {
  const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at));
  const characters = [...range(0, 0x3ff), ...range(0x1e00, 0x1eff), ...range(0x2000, 0x22ff), "😀", "\ud800", "\ufeff"];
  const notes = [`${characters.join(" ")} the end`];
  const text = printed(t, { columns: ["Model"], rows: [["Müller Łódź x² ≤ 5 µm"]], notes });
  expect(text.normalize("NFC").replaceAll(" ", "")).toMatch(/Müller.*x2≤5[µμ]m/s);
});

test("a table too wide and long for a page is continued, and loses no figure", (t) => {
  const columns = ["Model", ...Array.from({ length: 14 }, (_, at) => `Column ${at}`)];
  const valueAt = (row, column) => (row * 14 + column + 100) / 1000;
  const rows = Array.from({ length: 45 }, (_, row) => [
    `m${row}`,
    ...columns.slice(1).map((_, at) => measure(valueAt(row, at))),
  ]);
  const text = printed(t, { columns, rows });
  expect(new Set(text.match(/\d+\.\d%/g)).size).toBe(45 * 14);
  expect(text).toContain("Table 1, continued");
});
