import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/support/files.js";
import { formatCsv, readCsv } from "./csv.js";

const read = (text, columns = { required: ["sample_id", "label"] }) =>
  readCsv(join(tempFolder({ "t.csv": text }), "t.csv"), columns);

const expected = [
  { sample_id: "a", label: "yes, β" },
  { sample_id: "b", label: "no" },
];

test.each([
  ["a clean file", 'sample_id,label\na,"yes, β"\nb,no\n'],
  ["semicolons, a BOM and CRLF", "\uFEFFsample_id;label\r\na;yes, β\r\nb;no"],
  ["tabs", "sample_id\tlabel\na\tyes, β\nb\tno\n"],
  ["a sep= line", "sep=;\nsample_id;label\na;yes, β\nb;no\n"],
  ["other case and spaces", ' Sample ID , LABEL \n a , "yes, β"\nb, no \n'],
  ["empty rows and columns", '\nsample_id,label,,\n,,,\na,"yes, β",,\n\nb,no,,\n,,,\n'],
  ["a title", 'My "labels, May\n\nsample_id,label\na,"yes, β"\nb,no\n'],
  ["two files joined", 'sample_id,label\na,"yes, β"\nsample_id,label\nb,no\n'],
])("reads %s", (_name, text) => {
  expect(read(text).map((row) => row.values)).toEqual(expected);
});

test("a row has the line where it starts", () => {
  expect(read('Title\nsample_id,label\na,"two\nlines"\n\nb,no\n').map((row) => row.line)).toEqual([3, 6]);
});

test("an empty cell between tabs keeps its place", () => {
  expect(read("sample_id\tnote\tlabel\na\t\tno\n")[0].values).toEqual({ sample_id: "a", note: "", label: "no" });
});

test("an optional column gets the name it was asked by", () => {
  const columns = { required: ["id"], optional: ["citationCount", "absent"] };
  expect(read("ID;Citation count\n1;2\n", columns)[0].values).toEqual({ id: "1", citationCount: "2" });
});

test.each([
  ["", /t\.csv: empty/],
  ["sample_id,verdict\na,b\n", /line 1: no column label\. The header has: sample_id, verdict/],
  ["sample_id,label,Label\na,b,c\n", /the column label appears twice/],
  ["sample_id,label\na,yes, sure\n", /line 2: 3 cells under 2 columns/],
  ['sample_id,label\na,b\nc,"open\nd,e\n', /line 3: a quotation mark is never closed/],
])("refuses %j with its place and cause", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("text never becomes a formula, and numbers stay numbers", () => {
  expect(formatCsv([["=1+1", "+x", "-2", "@a", -2, 0.5, null, Number.NaN, true, 'a "b", c']])).toBe(
    `'=1+1,'+x,'-2,'@a,-2,0.5,,,true,"a ""b"", c"\n`,
  );
});

test("what is written reads back as it was", () => {
  const labels = ["=SUM(A1)", "- a list", "'quoted'", 'two\nlines; "here"'];
  const text = formatCsv([["sample_id", "label"], ...labels.map((label) => ["a", label])]);
  expect(read(text).map((row) => row.values.label)).toEqual(labels);
});
