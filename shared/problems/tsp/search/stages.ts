/** The stages that improve the best tour. */
import type { Work } from "../../../support/work.ts";
import { CANDIDATE_EDGE_NS, type TourSearch, type TourStage } from "../state.ts";
import { evolve } from "./genetic.ts";
import { PATCHED_THREE_OPT, THREE_OPT } from "./lin-kernighan.ts";
import { repaired } from "./repair.ts";
import { Tour } from "./tour.ts";

export const repairing: TourStage = {
  name: "repair",
  applies: ({ hasTour }) => !hasTour,
  run(state, _, work) {
    const { search } = state.operators(work);
    const tour = repaired(search, state.best.slice(), Infinity, work);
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
