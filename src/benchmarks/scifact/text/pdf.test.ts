import { expect, test } from "vitest";
import { makePdf, scannedPdf } from "../testing/pdfs.js";
import { readPdf } from "./pdf.js";

const paper = (options) =>
  makePdf((document) => {
    document.fontSize(20).text("A review of heat pipes", 72, 72);
    document.fontSize(10).text("Heat pipes move heat by ", { continued: true }).font("Times-Italic").text("boiling.");
    document.addPage().text("M¨uller wrote on the second page.", 100, 72);
  }, options);

test("gives lines by page, with their place and size", async () => {
  const pages = await readPdf(await paper(), "a.pdf");
  expect(pages.map((page) => page.lines.map(({ text, x, size }) => [text, x, size]))).toEqual([
    [
      ["A review of heat pipes", 72, 20],
      ["Heat pipes move heat by boiling.", 72, 10],
    ],
    [["Müller wrote on the second page.", 100, 10]],
  ]);
});

test.each([
  ["scanned", scannedPdf, /a\.pdf: .*probably a scan/],
  ["encrypted", () => paper({ userPassword: "secret" }), /needs a password/],
  ["malformed", () => Buffer.from("<html>Sign in</html>"), /not a PDF/],
  ["malformed", async () => (await paper()).subarray(0, 300), /damaged/],
])("refuses a PDF that is %s", async (fault, make, message) => {
  await expect(readPdf(await make(), "a.pdf")).rejects.toMatchObject({
    fault,
    message: expect.stringMatching(message),
  });
});

test("gives up at the time limit", async () => {
  await expect(readPdf(await paper(), "a.pdf", { timeoutMs: 0 })).rejects.toThrow("took too long");
});
