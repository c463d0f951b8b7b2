/**
 * Branch and bound on the Lagrangian bound, with reduced-cost fixing at every node, as in Beasley, "An
 * algorithm for set covering problem", 1987. Our prices come from an augmented Lagrangian, not from
 * subgradient steps.
 */
import { rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { Pricing } from "../../common/covering-lp.ts";
import type { SetCoverParameters } from "../parameters.ts";
import type { CoverStage, CoverState } from "../state.ts";
import {
  DROPPED,
  FREE,
  fixByReducedCost,
  isFeasible,
  narrow,
  rootOf,
  type Subproblem,
  TAKEN,
} from "../subproblem.ts";
import { relax } from "./relaxation.ts";

/** The search keeps a copy of the instance for each set of a cover. */
const MOST_COPIED_ENTRIES = 1.5e6;

export const branchAndBound: CoverStage = {
  name: "branch-and-bound",
  applies: (state) => state.unfixedEntries * state.best.length <= MOST_COPIED_ENTRIES,
  run(state, parameters, work) {
    const { instance, pricing, slack } = state;
    const root = narrow(rootOf(instance, pricing), pricing, fixByReducedCost(pricing, slack), work);
    if (explore(root, state, parameters, work)) state.raiseBound(state.cost);
  },
};

/** Explores the covers with one set, and then goes on without it. Returns whether the search was complete. */
function explore(root: Subproblem, state: CoverState, parameters: SetCoverParameters, work: Work): boolean {
  for (let node = root; node.paid < state.cost && isFeasible(node); ) {
    if (rowCount(node.instance.rows) === 0) return state.offer(Int32Array.from(node.taken));
    if (work.exhausted) return false;
    const pricing = price(node, state, parameters, work);
    const slack = state.cost - 1 - node.paid - pricing.bound;
    if (slack < 0) break;
    const states = fixByReducedCost(pricing, slack);
    const pivot = branchingSet(node.instance.costs, pricing.amounts, states);
    if (pivot >= 0) {
      states[pivot] = TAKEN;
      if (!explore(narrow(node, pricing, states, work), state, parameters, work)) return false;
      states[pivot] = DROPPED;
    }
    node = narrow(node, pricing, states, work);
  }
  return true;
}

function price(node: Subproblem, state: CoverState, parameters: SetCoverParameters, work: Work): Pricing {
  const { relaxationPenalty, nodeSweeps, nodePricings, nodeLookAhead } = parameters;
  const enough = state.cost - 1 - node.paid;
  const lp = relax(node.instance, node, relaxationPenalty, work);
  let best = lp.improve(nodeSweeps, work, state.random);
  for (let count = 1; count < nodePricings && best.bound <= enough; count++) {
    const latest = lp.improve(nodeSweeps, work, state.random);
    const progress = latest.bound - best.bound;
    if (progress > 0) best = latest;
    if (best.bound + nodeLookAhead * progress <= enough) break;
  }
  return best;
}

/** The free set to branch on, or -1: a dear one whose value in the relaxation is fractional and high. */
function branchingSet(costs: Float64Array, amounts: Float64Array, states: Uint8Array): number {
  let best = -1;
  let most = -1;
  for (let set = 0; set < costs.length; set++) {
    const score = costs[set] * amounts[set] ** 2 * (1.01 - amounts[set]);
    if (states[set] !== FREE || score <= most) continue;
    best = set;
    most = score;
  }
  return best;
}
