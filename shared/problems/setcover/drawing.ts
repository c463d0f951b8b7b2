import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, nodesWhere, type Scene } from "../../drawing/scene.ts";
import { requireKind } from "../common/subsets.ts";
import type { Input, Solution } from "../problem.ts";

export function drawSetCover(layout: Layout, sets: Solution, { data }: Input, picks?: number[]): Scene {
  const itemCount = requireKind(data, "sets").costs.length;
  const chosen = flagsOf(layout, sets, picks);
  const covers = linksWhere(layout, (set) => chosen[set]);
  const covered = new Set(covers);
  const nodeCount = layout.x.length;
  return {
    lines: [
      { tone: "faint", ends: linksWhere(layout, (set) => !chosen[set]) },
      { tone: "chosen", ends: covers },
    ],
    dots: [
      { tone: "faint", nodes: nodesWhere(0, itemCount, (set) => !chosen[set]), name: "unused set" },
      {
        tone: "open",
        nodes: nodesWhere(itemCount, nodeCount, (at) => !covered.has(at)),
        name: "uncovered",
        size: 0.6,
      },
      {
        tone: "plain",
        nodes: nodesWhere(itemCount, nodeCount, (at) => covered.has(at)),
        name: "element",
        size: 0.6,
      },
      {
        tone: "chosen",
        nodes: nodesWhere(0, itemCount, (set) => chosen[set]),
        name: "chosen set",
        size: 1.5,
      },
    ],
  };
}
