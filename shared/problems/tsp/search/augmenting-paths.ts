/**
 * Augmenting paths, as in matching: Berge, "Two Theorems in Graph Theory", 1957. Ours are found breadth
 * first and without blossoms, so in a graph with odd cycles some are missed.
 */
import type { Work } from "../../../support/work.ts";
import { FIXED } from "../graph/symmetric-instance.ts";
import { TwoFactor } from "../graph/two-factor.ts";
import type { LocalSearch } from "./local-search.ts";
import type { Tour } from "./tour.ts";

const EDGE_NS = 25;

/** Rids a tour of missing arcs by paths of any length that add and cut edges in turn. That leaves subtours. */
export function withoutMissingArcs({ graph, candidates }: LocalSearch, tour: Tour, work: Work): TwoFactor {
  const { width, targets, costs } = candidates;
  const factor = new TwoFactor(graph.size, (node, side) => (side ? tour.next(node) : tour.previous(node)));
  const parents = new Int32Array(graph.size);
  const seenIn = new Int32Array(graph.size).fill(-1);

  /** An alternating cycle that cuts the missing arc, and ends at its `first` node or at another missing arc. */
  const find = (first: number, loose: number, round: number): number[] => {
    const pathTo = (freed: number, ...ending: number[]): number[] => {
      const backwards: number[] = [];
      for (let node = freed; node !== loose; node = parents[node]) backwards.push(node);
      return [first, loose, ...backwards.reverse(), ...ending];
    };
    seenIn[loose] = seenIn[first] = round;
    const queue = [loose];
    for (const freed of queue) {
      for (let entry = freed * width; entry < (freed + 1) * width && costs[entry] < Infinity; entry++) {
        const target = targets[entry];
        if (factor.has(freed, target)) continue;
        if (target === first) return pathTo(freed);
        if (seenIn[target] === round) continue;
        seenIn[target] = round;
        parents[target] = freed;
        work.spend(EDGE_NS + 2 * graph.costNs);
        for (let side = 0; side < 2; side++) {
          const beside = factor.links[2 * target + side];
          const cost = graph.cost(target, beside);
          if (cost >= graph.missing && beside !== first && !factor.has(beside, first))
            return pathTo(freed, target, beside);
          if (cost === FIXED || seenIn[beside] === round) continue;
          seenIn[beside] = round;
          parents[beside] = target;
          queue.push(beside);
        }
      }
    }
    return [];
  };

  for (let slot = 0, rounds = 0; slot < 2 * graph.size && !work.exhausted; slot++) {
    // A path that ends at another missing arc leaves one of the two, at the same slot.
    while (graph.cost(slot >> 1, factor.links[slot]) >= graph.missing && !work.exhausted) {
      const path = find(slot >> 1, factor.links[slot], rounds++);
      if (path.length === 0) break;
      factor.exchange(path);
    }
  }
  work.spend(graph.size * (EDGE_NS + 2 * graph.costNs));
  return factor;
}
