/** The order of the stages, and the share of the work that each gets. */
import type { Work } from "../../support/work.ts";
import type { Schedule } from "../stage.ts";
import {
  ascentShare,
  assignment,
  branchAndBound,
  extremePoints,
  farEdges,
  heldKarp,
} from "./bound/stages.ts";
import type { TourParameters } from "./parameters.ts";
import { symmetrise } from "./reduce/symmetrise.ts";
import { eax, linKernighan, repairing } from "./search/stages.ts";
import type { TourSearch } from "./state.ts";

type TourSchedule = Schedule<TourSearch, TourParameters>;

/** If this leaves a two-way form, the solver takes that through all three schedules before it goes on. */
export const PREPARING: TourSchedule = [
  {
    stage: farEdges,
    share: (p, state, work) =>
      isNearlySymmetric(state, work) || work.remainingMs <= state.graph.size * p.farEdgeNodeMs
        ? 0
        : p.farEdgeShare,
  },
  {
    stage: assignment,
    share(p, state, work) {
      const suits = state.graph.doubled
        ? !isNearlySymmetric(state, work)
        : state.profile.hubness > p.mostHubness;
      return suits && work.remainingMs * p.assignmentShare > state.pricingMs ? p.assignmentShare : 0;
    },
  },
  {
    stage: symmetrise,
    share: (p, state, work) =>
      isNearlySymmetric(state, work) || (!state.hasTour && state.profile.oneWay < p.mostOneWay)
        ? p.symmetrisedShare
        : 0,
  },
];

/** Having a tour at all comes before bounding it. */
export const BOUNDING: TourSchedule = [
  { stage: repairing, share: (p) => p.firstRepairShare },
  { stage: extremePoints, share: () => 1 },
  { stage: heldKarp, share: (_, state, work) => ascentShare(state, work) },
  {
    stage: heldKarp,
    share(p, state, work) {
      const share = ascentShare(state, work);
      return state.pricingLoss > p.misledAscent && 2 * share < p.mostAscentShare ? share : 0;
    },
  },
];

export const SEARCHING: TourSchedule = [
  { stage: linKernighan, share: () => 1 },
  { stage: eax, share: (_, state, work) => firstSearchShare(state, work) },
  { stage: branchAndBound, share: (p, state) => (isProvable(state) ? p.proofShare : 0) },
  { stage: repairing, share: (p) => p.repairShare },
  { stage: eax, share: () => 1 },
];

/** Also asks that the budget can pay for a second instance. */
function isNearlySymmetric({ graph, profile, pricingMs, parameters }: TourSearch, work: Work): boolean {
  const { mostSkew, symmetrisedCities, symmetrisedShare } = parameters;
  if (!graph.doubled || graph.costs.size < symmetrisedCities || profile.hubness > parameters.mostHubness)
    return false;
  return profile.skew <= mostSkew && work.remainingMs * symmetrisedShare > 2 * pricingMs;
}

function isProvable({ graph, found, parameters }: TourSearch): boolean {
  return graph.size <= parameters.proofNodes && found.bound > -Infinity;
}

/** Branch and bound needs a tour near the optimum to start from. */
function firstSearchShare(state: TourSearch, work: Work): number {
  const share = (state.graph.size * state.parameters.firstSearchNodeMs) / work.remainingMs;
  if (!isProvable(state)) return 0;
  const most = state.parameters.firstSearchShare;
  return share >= most && state.hasTour ? 1 : Math.min(share, most);
}
