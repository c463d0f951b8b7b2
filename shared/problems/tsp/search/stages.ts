/** The stages that improve the best tour. */
import type { Work } from "../../../support/work.ts";
import { CANDIDATE_EDGE_NS, type TourSearch, type TourStage } from "../state.ts";
import { withoutMissingArcs } from "./augmenting-paths.ts";
import { evolve } from "./genetic.ts";
import { patchedCycle } from "./karp-patching.ts";
import { PATCHED_THREE_OPT, THREE_OPT } from "./lin-kernighan.ts";
import { rotateAway } from "./posa-rotations.ts";
import { Tour } from "./tour.ts";

/** Rotations mend a missing arc whose ends can meet, and augmenting paths bring the ends of the others together. */
export const repairing: TourStage = {
  name: "repair",
  applies: ({ hasTour }) => !hasTour,
  run(state, parameters, work) {
    const { graph, found } = state;
    const { search } = state.operators(work);
    let tour = new Tour(state.best.slice());
    for (
      let walk = parameters.firstWalk;
      rotateAway(search, tour, walk, work) > 0 && !work.exhausted;
      walk = Math.min(2 * walk, 4 * graph.size)
    ) {
      state.offer(tour.nodes, work);
      tour = new Tour(patchedCycle(graph, withoutMissingArcs(search, tour, work), found.penalties, work));
    }
    search.improve(tour, THREE_OPT, work);
    state.offerWithEdges(tour.nodes, work);
  },
};

export const linKernighan: TourStage = {
  name: "lin-kernighan",
  applies: affordsCandidateLists,
  run(state, _, work) {
    const { search } = state.operators(work);
    const tour = new Tour(state.best.slice());
    search.improve(tour, THREE_OPT, work);
    if (search.improveLongEdges(tour, PATCHED_THREE_OPT, work))
      search.improveLongEdges(tour, PATCHED_THREE_OPT, work);
    state.offer(tour.nodes, work);
  },
};

export const eax: TourStage = {
  name: "eax",
  applies: affordsCandidateLists,
  run: (state, _, work) => evolve(state, work),
};

function affordsCandidateLists(state: TourSearch, _: unknown, work: Work): boolean {
  return state.hasOperators || work.remainingMs * 1e6 >= state.found.edges.count * CANDIDATE_EDGE_NS;
}
