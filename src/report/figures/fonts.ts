import { createRequire } from "node:module";
import PDFDocument from "pdfkit";

const require = createRequire(import.meta.url);

/** Shipped, because the standard PDF fonts lack the minus sign and Greek. */
export const FONT_FILES = {
  regular: require.resolve("dejavu-fonts-ttf/ttf/DejaVuSans.ttf"),
  bold: require.resolve("dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf"),
};

export const FONT_NAME = "DejaVu Sans";
/** Verdana has nearly the same widths, for an SVG opened where DejaVu is not installed. */
export const FONT_FAMILY = `${FONT_NAME}, Verdana, sans-serif`;
export const FONT_SIZE = 11;

let ruler: PDFKit.PDFDocument | undefined;

export function textWidth(text: string, size = FONT_SIZE, bold = false): number {
  ruler ??= new PDFDocument({ autoFirstPage: false, font: FONT_FILES.regular });
  return ruler.font(FONT_FILES[bold ? "bold" : "regular"], size).widthOfString(text);
}

/** Breaks after a colon or a comma where it can, and otherwise between words. A longer word keeps a line to itself. */
export function wrap(text: string, width: number, bold = false): string[] {
  const fits = (line: string): boolean => textWidth(line, FONT_SIZE, bold) <= width;
  const pieces = text.split(/(?<=[:,]) (?![\d.]+$)/).flatMap((phrase) => (fits(phrase) ? phrase : phrase.split(" ")));
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = `${lines.at(-1)} ${piece}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}
