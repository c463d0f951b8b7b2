import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, nodesWhere, type Scene } from "../../drawing/scene.ts";
import type { Input, Solution } from "../problem.ts";

export function drawCut(layout: Layout, side: Solution, _input: Input, picks?: number[]): Scene {
  const itemCount = layout.x.length;
  const chosen = flagsOf(layout, side, picks);
  const placed = flagsOf(layout, picks ?? layout.x.keys());
  const isCut = (u: number, v: number): boolean => placed[u] + placed[v] === 2 && chosen[u] !== chosen[v];
  return {
    lines: [
      { tone: "faint", ends: linksWhere(layout, (u, v) => !isCut(u, v)), name: "not cut" },
      { tone: "plain", ends: linksWhere(layout, isCut), name: "cut" },
    ],
    dots: [
      {
        tone: "faint",
        nodes: nodesWhere(0, itemCount, (node) => !placed[node]),
        name: "not placed",
        size: 0.8,
      },
      {
        tone: "other",
        nodes: nodesWhere(0, itemCount, (node) => placed[node] && !chosen[node]),
        name: "other side",
      },
      { tone: "chosen", nodes: nodesWhere(0, itemCount, (node) => chosen[node]), name: "solution" },
    ],
  };
}
