import type { Layout } from "./layout.ts";

/** `faint` is the instance, `chosen` the solution, `other` the far side of a cut, `open` what is left to cover. */
export type Tone = "faint" | "plain" | "chosen" | "other" | "open";

/** What a solution looks like, by node number. Later layers lie on top, and named ones make the legend. */
export interface Scene {
  /** `ends` holds two nodes a line. Lines with a `series` number get a colour of their own. */
  lines: { tone: Tone; ends: number[]; name?: string; isRoute?: boolean; series?: number }[];
  dots: { tone: Tone; nodes: number[]; name?: string; size?: number }[];
}

/** Flags the nodes of a solution. A pick is never undone or reordered, so `picks` leave a part of it. */
export function flagsOf(layout: Layout, nodes: Iterable<number>, picks?: number[]): Uint8Array {
  const listed = new Uint8Array(layout.x.length);
  for (const node of nodes) listed[node] = 1;
  return picks ? flagsOf(layout, picks).map((picked, node) => picked & listed[node]) : listed;
}

export function nodesWhere(first: number, end: number, holds: (node: number) => unknown): number[] {
  const nodes: number[] = [];
  for (let node = first; node < end; node++) if (holds(node)) nodes.push(node);
  return nodes;
}

export function linksWhere(
  { sources, targets }: Layout,
  holds: (source: number, target: number) => unknown,
): number[] {
  const ends: number[] = [];
  for (let link = 0; link < sources.length; link++) {
    if (holds(sources[link], targets[link])) ends.push(sources[link], targets[link]);
  }
  return ends;
}
