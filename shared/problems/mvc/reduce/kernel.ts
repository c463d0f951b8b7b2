import type { CoverGraph } from "../instance.ts";
import type { Trail } from "./trail.ts";

/** What the reductions leave, and how it stands to the whole graph. */
export interface CoverReduction extends CoverGraph {
  /** Each kernel node's number in the whole graph. */
  nodes: Int32Array;
  /** What a lifted cover weighs beyond the kernel's. */
  offset: number;
  /** No cover of the whole graph weighs less. */
  bound: number;
  trail: Trail;
}

/** The flags of the whole graph's cover, from those of the kernel's. */
export function liftCover({ nodes, trail }: CoverReduction, cover: Uint8Array, size: number): Uint8Array {
  const lifted = new Uint8Array(size).fill(1);
  for (let at = 0; at < nodes.length; at++) lifted[nodes[at]] = cover[at];
  trail.undo(lifted);
  return lifted;
}

/** The flags of a cover of the kernel, near to the whole graph's. Changes `whole`. */
export function projectCover(
  { graph, weights, nodes, trail }: CoverReduction,
  whole: Uint8Array,
): Uint8Array {
  trail.redo(whole);
  const cover = new Uint8Array(nodes.length).map((_, node) => whole[nodes[node]]);
  // The reductions add edges, which this may leave open.
  for (let node = 0; node < nodes.length; node++) {
    for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1] && !cover[node]; entry++) {
      const other = graph.targets[entry];
      if (!cover[other]) cover[weights[other] < weights[node] ? other : node] = 1;
    }
  }
  return cover;
}
