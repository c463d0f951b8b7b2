import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, nodesWhere, type Scene } from "../../drawing/scene.ts";
import { requireKind } from "../common/subsets.ts";
import type { Input, Solution } from "../problem.ts";

export function drawSetCover(layout: Layout, sets: Solution, { data }: Input, picks?: number[]): Scene {
  const { costs, places } = requireKind(data, "sets");
  const itemCount = costs.length;
  const [item, element] = places ? ["site", "point"] : ["set", "element"];
  const chosen = flagsOf(layout, sets, picks);
  const covers = linksWhere(layout, (set) => chosen[set]);
  const covered = new Set(covers);
  const nodeCount = layout.x.length;
  return {
    lines: [
      // On a map, the links of unused sites would hide the rest.
      { tone: "faint", ends: linksWhere(layout, (set) => !places && !chosen[set]) },
      { tone: "chosen", ends: covers },
    ],
    dots: [
      { tone: "faint", nodes: nodesWhere(0, itemCount, (set) => !chosen[set]), name: `unused ${item}` },
      {
        tone: "open",
        nodes: nodesWhere(itemCount, nodeCount, (at) => !covered.has(at)),
        name: "uncovered",
        size: 0.6,
      },
      {
        tone: "plain",
        nodes: nodesWhere(itemCount, nodeCount, (at) => covered.has(at)),
        name: element,
        size: 0.6,
      },
      {
        tone: "chosen",
        nodes: nodesWhere(0, itemCount, (set) => chosen[set]),
        name: `chosen ${item}`,
        size: 1.5,
      },
    ],
  };
}
