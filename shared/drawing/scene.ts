import type { Route } from "../graph/instance-data.ts";
import type { Layout } from "./layout.ts";

/** `faint` is the instance, `chosen` the solution, `other` the far side of a cut, `open` what is left to cover. */
export type Tone = "faint" | "plain" | "chosen" | "other" | "open";

/** What a solution looks like, by node number. Later layers lie on top, and named ones make the legend. */
export interface Scene {
  /** `ends` holds two nodes a line. */
  lines: { tone: Tone; ends: number[]; name?: string; bold?: boolean }[];
  dots: { tone: Tone; nodes: number[]; name?: string; size?: number }[];
}

export interface Subject {
  problem: string;
  layout: Layout;
  /** How many of the layout's nodes a solution can list. */
  itemCount: number;
  route: Route;
  solution: number[];
}

export function sceneOf(subject: Subject): Scene {
  const chosen = new Uint8Array(subject.layout.x.length);
  for (const item of subject.solution) chosen[item] = 1;
  return SCENES[subject.problem](subject, chosen);
}

const SCENES: Record<string, (subject: Subject, chosen: Uint8Array) => Scene> = {
  tsp({ layout, route, solution, itemCount }, chosen) {
    const legs = solution.slice(1).flatMap((city, leg) => [solution[leg], city]);
    if (route.roundTrip && solution.length > 1) legs.push(solution[solution.length - 1], solution[0]);
    return {
      lines: [
        { tone: "faint", ends: linksWhere(layout, () => true) },
        { tone: "chosen", ends: legs, name: route.roundTrip ? "tour" : "path", bold: true },
      ],
      dots: [
        {
          tone: "faint",
          nodes: nodesWhere(0, itemCount, (city) => !chosen[city]),
          name: "not visited",
          size: 0.6,
        },
        { tone: "plain", nodes: solution, name: "city", size: 0.6 },
        { tone: "other", nodes: solution.slice(0, 1), name: "start" },
      ],
    };
  },

  mvc: ({ layout, itemCount }, chosen) => ({
    lines: [
      { tone: "faint", ends: linksWhere(layout, (u, v) => chosen[u] + chosen[v] > 0) },
      { tone: "open", ends: linksWhere(layout, (u, v) => chosen[u] + chosen[v] === 0), name: "uncovered" },
    ],
    dots: [
      {
        tone: "faint",
        nodes: nodesWhere(0, itemCount, (node) => !chosen[node]),
        name: "left out",
        size: 0.8,
      },
      {
        tone: "chosen",
        nodes: nodesWhere(0, itemCount, (node) => chosen[node]),
        name: "in the cover",
        size: 1.2,
      },
    ],
  }),

  maxcut: ({ layout, itemCount }, chosen) => ({
    lines: [
      { tone: "faint", ends: linksWhere(layout, (u, v) => chosen[u] === chosen[v]), name: "not cut" },
      { tone: "plain", ends: linksWhere(layout, (u, v) => chosen[u] !== chosen[v]), name: "cut" },
    ],
    dots: [
      { tone: "other", nodes: nodesWhere(0, itemCount, (node) => !chosen[node]), name: "the rest" },
      { tone: "chosen", nodes: nodesWhere(0, itemCount, (node) => chosen[node]), name: "solution" },
    ],
  }),

  setcover({ layout, itemCount }, chosen) {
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
  },
};

function nodesWhere(first: number, end: number, holds: (node: number) => unknown): number[] {
  const nodes: number[] = [];
  for (let node = first; node < end; node++) if (holds(node)) nodes.push(node);
  return nodes;
}

function linksWhere(
  { sources, targets }: Layout,
  holds: (source: number, target: number) => unknown,
): number[] {
  const ends: number[] = [];
  for (let link = 0; link < sources.length; link++) {
    if (holds(sources[link], targets[link])) ends.push(sources[link], targets[link]);
  }
  return ends;
}
