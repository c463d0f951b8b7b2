import type { InstanceData } from "../graph/instance-data.ts";

/** About the width of a character of a label, in pixels. */
export const CHARACTER_WIDTH = 6.6;

export const FONT = { fontFamily: "system-ui, sans-serif", fontSize: "12px" };

/** One short line, without the characters that XML cannot hold. */
export function toLabel(text: string | number, longest = 24): string {
  const characters = [
    ...String(text)
      .slice(0, 4 * longest)
      .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " "),
  ];
  return characters.length > longest ? `${characters.slice(0, longest - 1).join("")}…` : characters.join("");
}

export function toFigure(value: number, digits = 7): string {
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

export function describeSize(data: InstanceData): string {
  if (data.kind === "edges") return `${data.nodeCount} nodes and ${data.sources.length} edges`;
  if (data.kind === "sets") return `${data.costs.length} sets of ${data.elementCount} elements`;
  return `${data.kind === "matrix" ? data.size : data.x.length} cities`;
}

/** What follows an objective. A fleet's costs may mix distance with money, so they have no unit. */
export function unitOf(problem: string, data: InstanceData): string {
  return problem === "tsp" && data.kind === "points" && data.metric === "sphere" ? " m" : "";
}
