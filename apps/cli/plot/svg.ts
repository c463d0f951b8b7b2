import { parseHTML } from "linkedom";
import { writeWhole } from "../../../node/files.ts";
import type { Palette } from "../../../shared/drawing/solution.ts";

export const PALETTE: Palette = {
  paper: "#ffffff",
  text: "#1d2433",
  faint: "#b4bccb",
  plain: "#39435a",
  chosen: "#2563eb",
  other: "#e8830c",
  open: "#d92d4b",
};

/** Draws in a document of its own, and saves the result as a file that stands alone. */
export async function writeSvg(path: string, draw: (document: Document) => Element): Promise<void> {
  const { document } = parseHTML("<!doctype html><html></html>");
  const svg = draw(document);
  // Viewers other than browsers take no notice of a CSS background.
  const paper = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  paper.setAttribute("width", "100%");
  paper.setAttribute("height", "100%");
  paper.setAttribute("fill", PALETTE.paper);
  svg.prepend(paper);
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  await writeWhole(path, `${svg.outerHTML}\n`);
}
