import type { Work } from "../../../support/work.ts";
import { withoutMissingArcs } from "./augmenting-paths.ts";
import { patchedCycle } from "./karp-patching.ts";
import type { LocalSearch } from "./local-search.ts";
import { rotateAway } from "./posa-rotations.ts";
import { Tour } from "./tour.ts";

/**
 * Works missing arcs out of a cycle. Rotations mend one whose ends lie close. Augmenting paths mend the others,
 * and where their subtours cannot be patched, they leave such close ends behind.
 */
export function repaired(search: LocalSearch, cycle: Int32Array, mostRounds: number, work: Work): Tour {
  const { graph, candidates, parameters } = search;
  let tour = new Tour(cycle);
  for (let round = 0, walk = parameters.firstWalk; ; round++, walk = Math.min(2 * walk, 4 * graph.size)) {
    if (rotateAway(search, tour, walk, work) === 0 || round >= mostRounds || work.exhausted) return tour;
    const patched = patchedCycle(graph, withoutMissingArcs(search, tour, work), candidates.penalties, work);
    // In a graph without squares few subtours can be patched, and later rounds would undo the rotations' progress.
    if (round === 0 || graph.lengthOf(patched) < graph.lengthOf(tour.nodes) + graph.missing / 2)
      tour = new Tour(patched);
  }
}
