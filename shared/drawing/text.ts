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

/** "1 city" or "2 cities". */
export function counted(count: number, plural: string): string {
  return `${count} ${count === 1 ? plural.replace(/ies$/, "ys").slice(0, -1) : plural}`;
}

/** `items` is what to call the nodes, cities or sets. */
export function describeSize(data: InstanceData, items?: string): string {
  if (data.kind === "edges")
    return `${counted(data.nodeCount, items ?? "nodes")} and ${counted(data.sources.length, "edges")}`;
  if (data.kind === "sets")
    return `${counted(data.costs.length, items ?? "sets")} of ${counted(data.elementCount, "elements")}`;
  return counted(data.kind === "matrix" ? data.size : data.x.length, items ?? "cities");
}

/** What follows an objective. A fleet's costs may mix distance with money, so they have no unit. */
export function unitOf(problem: string, data: InstanceData): string {
  return problem === "tsp" && data.kind === "points" && data.metric === "sphere" ? " m" : "";
}
