import PDFDocument from "pdfkit";

/** A real PDF, drawn by `draw(document)`. */
export async function makePdf(draw, options = {}) {
  const document = new PDFDocument(options);
  draw(document);
  document.end();
  return Buffer.concat(await document.toArray());
}

export function scannedPdf() {
  return makePdf((document) => document.rect(50, 50, 400, 600).fill("grey").text("1", 300, 700));
}
