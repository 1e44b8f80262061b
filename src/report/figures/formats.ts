import { buffer } from "node:stream/consumers";
import { Resvg } from "@resvg/resvg-js";
import PDFDocument from "pdfkit";
import drawSvg from "svg-to-pdfkit";
import { FONT_FILES, FONT_NAME } from "./fonts.js";

/** About 300 dots an inch at the figure's own size. */
const PNG_ZOOM = 3;
const MOST_PNG_PIXELS = 4e7;
const POINTS_PER_PIXEL = 0.75;

function sizeOf(svg: string): { width: number; height: number } {
  const [, width, height] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  return { width: Number(width), height: Number(height) };
}

export function pointsOf(svg: string): { width: number; height: number } {
  const { width, height } = sizeOf(svg);
  return { width: width * POINTS_PER_PIXEL, height: height * POINTS_PER_PIXEL };
}

export function svgToPng(svg: string): Buffer {
  const { width, height } = sizeOf(svg);
  const zoom = Math.min(PNG_ZOOM, Math.sqrt(MOST_PNG_PIXELS / (width * height)));
  const font = { loadSystemFonts: false, fontFiles: Object.values(FONT_FILES), defaultFontFamily: FONT_NAME };
  return new Resvg(svg, { font, fitTo: { mode: "zoom", value: zoom } }).render().asPng();
}

/** Vector graphics with the font embedded, so the text can be searched. */
export function svgToPdf(svg: string): Promise<Buffer> {
  const { width, height } = pointsOf(svg);
  const document = new PDFDocument({ size: [width, height], margin: 0, font: FONT_FILES.regular });
  drawSvg(document, svg, 0, 0, { width, height, fontCallback: (_, bold) => FONT_FILES[bold ? "bold" : "regular"] });
  document.end();
  return buffer(document);
}
