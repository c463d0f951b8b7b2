import type { Route } from "../graph/instance-data.ts";
import type { Layout } from "./layout.ts";

/** `faint` is the instance, `chosen` the solution, `other` the far side of a cut, `open` what is left to cover. */
export type Tone = "faint" | "plain" | "chosen" | "other" | "open";

/** What a solution looks like, by node number. Later layers lie on top, and named ones make the legend. */
export interface Scene {
  /** `ends` holds two nodes a line. */
  lines: { tone: Tone; ends: number[]; name?: string; isRoute?: boolean }[];
  dots: { tone: Tone; nodes: number[]; name?: string; size?: number }[];
}

export interface Subject {
  problem: string;
  layout: Layout;
  /** How many of the layout's nodes a solution can list. */
  itemCount: number;
  route: Route;
  solution: number[];
  /** The network's picks so far. Only this much of the solution is shown. */
  picks?: number[];
}

/** A pick is never undone or reordered, so each step of a construction is a part of its result. */
export function sceneOf(subject: Subject): Scene {
  const { layout, picks } = subject;
  const placed = picks ? flags(layout, picks) : new Uint8Array(layout.x.length).fill(1);
  const solution = subject.solution.filter((item) => placed[item]);
  return SCENES[subject.problem]({ ...subject, solution }, flags(layout, solution), placed);
}

function flags(layout: Layout, nodes: number[]): Uint8Array {
  const listed = new Uint8Array(layout.x.length);
  for (const node of nodes) listed[node] = 1;
  return listed;
}

const SCENES: Record<string, (subject: Subject, chosen: Uint8Array, placed: Uint8Array) => Scene> = {
  tsp({ layout, route, solution, itemCount }, chosen) {
    const legs = solution.slice(1).flatMap((city, leg) => [solution[leg], city]);
    if (route.roundTrip && solution.length > 1) legs.push(solution[solution.length - 1], solution[0]);
    return {
      lines: [
        { tone: "faint", ends: linksWhere(layout, () => true) },
        { tone: "chosen", ends: legs, name: route.roundTrip ? "tour" : "path", isRoute: true },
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

  maxcut({ layout, itemCount }, chosen, placed) {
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
  },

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
