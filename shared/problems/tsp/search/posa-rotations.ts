/**
 * Rotations: Posa, "Hamiltonian Circuits in Random Graphs", 1976. Ours work on a cycle with several missing
 * arcs, and may exchange three edges, so that they suit one-way arcs too.
 */
import type { Work } from "../../../support/work.ts";
import { FIXED } from "../graph/symmetric-instance.ts";
import type { Depth } from "./lin-kernighan.ts";
import type { LocalSearch } from "./local-search.ts";
import type { Tour } from "./tour.ts";

const FIRST_WALK = 4;
const ROTATION_NS = 200;

/**
 * Works missing arcs out of a tour by random moves that trade one for another,
 * until a short chain of real edges can close it. Walks double in length up to `longestWalk`. Returns how
 * many missing arcs are left.
 */
export function rotateAway(search: LocalSearch, tour: Tour, longestWalk: number, work: Work): number {
  const { graph, linKernighan, move, random } = search;
  const closing: Depth = { cuts: 3, patchedCuts: 2, steps: 600, leastGain: graph.missing / 2 };
  const path = new Int32Array(6);
  const isMissing = (a: number, b: number): boolean => tour.has(a, b) && graph.cost(a, b) >= graph.missing;
  const rotate = (end: number, other: number, steps: number): void => {
    for (let step = 0; step < steps && isMissing(end, other) && !work.exhausted; step++) {
      [end, other] = [other, end];
      work.spend(ROTATION_NS);
      const freed = planRotation(search, path, other, end);
      if (freed < 0) continue;
      move.apply();
      end = freed;
      linKernighan.activate(end);
      linKernighan.run(closing);
    }
  };
  move.workOn(tour, work);
  for (let steps = FIRST_WALK; ; steps *= 2) {
    const starts = tour.nodes.filter((node) => graph.cost(node, tour.next(node)) >= graph.missing);
    work.spend(graph.size * (8 + graph.costNs));
    if (starts.length === 0 || steps > longestWalk || work.exhausted) return starts.length;
    for (const start of starts) {
      const other = isMissing(start, tour.next(start)) ? tour.next(start) : tour.previous(start);
      if (!isMissing(start, other) || work.exhausted) continue;
      // Either end may be the one that is trapped.
      if (random.below(2) === 0) rotate(start, other, steps);
      else rotate(other, start, steps);
    }
  }
}

/** Plans one random move that frees another node in place of `loose`, and returns that node or -1. */
function planRotation(search: LocalSearch, path: Int32Array, first: number, loose: number): number {
  const { graph, move, random } = search;
  const { tour } = move;
  path[0] = first;
  path[1] = loose;
  for (let length = 2; length < path.length; length += 2) {
    const target = randomCandidate(search, path[length - 1]);
    if (target < 0) return -1;
    const sides = [tour.next(target), tour.previous(target)].filter(
      (node) => graph.cost(target, node) > FIXED,
    );
    if (sides.length === 0) return -1;
    const freed = random.pick(sides);
    if (path.subarray(0, length).some((node) => node === target || node === freed)) return -1;
    path[length] = target;
    path[length + 1] = freed;
    move.plan(path, 0, length + 2);
    if (move.trace() === 1 && move.gain() > -Infinity) return freed;
  }
  return -1;
}

/** One that the tour does not yet join to the node, or -1. */
function randomCandidate({ candidates, move, random }: LocalSearch, node: number): number {
  const row = node * candidates.width;
  let count = 0;
  while (count < candidates.width && candidates.costs[row + count] < Infinity) count++;
  for (let tried = 0, slot = random.below(count); tried < count; tried++, slot++) {
    const candidate = candidates.targets[row + (slot % count)];
    if (!move.tour.has(node, candidate)) return candidate;
  }
  return -1;
}
