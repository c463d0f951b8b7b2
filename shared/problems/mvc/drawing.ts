import type { Layout } from "../../drawing/layout.ts";
import { flagsOf, linksWhere, nodesWhere, type Scene } from "../../drawing/scene.ts";
import type { Input, Solution } from "../problem.ts";

export function drawCover(layout: Layout, cover: Solution, _input: Input, picks?: number[]): Scene {
  const chosen = flagsOf(layout, cover, picks);
  return {
    lines: [
      { tone: "faint", ends: linksWhere(layout, (u, v) => chosen[u] + chosen[v] > 0) },
      { tone: "open", ends: linksWhere(layout, (u, v) => chosen[u] + chosen[v] === 0), name: "uncovered" },
    ],
    dots: chosenDots(chosen, "in the cover"),
  };
}

export function chosenDots(chosen: Uint8Array, name: string): Scene["dots"] {
  return [
    {
      tone: "faint",
      nodes: nodesWhere(0, chosen.length, (node) => !chosen[node]),
      name: "left out",
      size: 0.8,
    },
    { tone: "chosen", nodes: nodesWhere(0, chosen.length, (node) => chosen[node]), name, size: 1.2 },
  ];
}
