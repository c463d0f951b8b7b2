/** The stages that find candidate edges, penalties and bounds. */

import { MatrixCosts } from "../../../graph/matrix-costs.ts";
import { RoadCosts } from "../../../graph/road-costs.ts";
import { SparseCosts } from "../../../graph/sparse-costs.ts";
import type { Work } from "../../../support/work.ts";
import { addFarEdges, nearestEdges } from "../graph/candidate-edges.ts";
import { LongEdgeLinks } from "../graph/long-edges.ts";
import { SymmetricInstance } from "../graph/symmetric-instance.ts";
import { noTourExists } from "../reduce/infeasibility.ts";
import { patchedCycle } from "../search/karp-patching.ts";
import type { TourSearch, TourStage } from "../state.ts";
import { assign } from "./assignment.ts";
import { BranchAndBound } from "./branch-and-bound.ts";
import { extremePointsBound } from "./extreme-points.ts";
import { ascend } from "./held-karp.ts";

export const farEdges: TourStage = {
  name: "far-edges",
  run: ({ graph, found }, _, work) => addFarEdges(graph, found.edges, work),
};

/**
 * Where costs are far from symmetric, an assignment is nearly a tour, and its duals nearly the best penalties.
 * Where all nodes are nearest to the same hubs, only its reduced costs tell which edges a tour can use.
 */
export const assignment: TourStage = {
  name: "assignment",
  applies: ({ graph }) => graph.costs instanceof MatrixCosts || graph.costs instanceof SparseCosts,
  run(state, parameters, work) {
    const { graph, found } = state;
    const oneWay = new SymmetricInstance(state.instance, true);
    const solved = assign(oneWay, oneWay.cycleOf(graph.orderOf(state.best)), parameters, work);
    raiseBound(state, solved.bound);
    if (!("factor" in solved)) return;
    const duals = solved.penalties;
    found.penalties = graph.doubled
      ? duals
      : found.penalties.map((_, stop) => (duals[stop] + duals[graph.stops + stop]) / 2);
    const cheapest = nearestEdges(graph, found.penalties, parameters, work);
    cheapest.dropRepeats(graph.size, work);
    cheapest.addAll(found.edges);
    cheapest.dropRepeats(graph.size, work);
    found.edges = cheapest;
    const order = oneWay.orderOf(patchedCycle(oneWay, solved.factor, duals, work));
    if (state.offerWithEdges(graph.cycleOf(order), work)) state.replacedStart = true;
  },
};

export const extremePoints: TourStage = {
  name: "extreme-points",
  run(state, { usefulExtremes }, work) {
    const bound = extremePointsBound(state.instance, work);
    if (bound > usefulExtremes * state.length) raiseBound(state, bound);
  },
};

/** Where pricing is too dear there is no bound, but the penalties still serve the search. */
export const heldKarp: TourStage = {
  name: "held-karp",
  run(state, parameters, work) {
    const { graph, found, warm } = state;
    const pricingMs = isWorthPricing(state, work.remainingMs) ? state.pricingMs : null;
    if (state.pricingLoss === 0) {
      found.edges.addAll(new LongEdgeLinks(graph, parameters).of(state.best, work));
      found.edges.dropRepeats(graph.size, work);
      // The dummy node's arrival node has free edges to all, and would be the hub of every tree.
      if (graph.doubled && graph.dummy >= 0) found.penalties[graph.size - 1] += 2 * graph.costs.largest;
    }
    const value = ascend(graph, found, { upper: state.length, pricingMs, warm, parameters }, work.share(1));
    state.pricingLoss = pricingMs === null ? 0 : (value - found.bound) / Math.abs(value);
    state.warm = true;
    raiseBound(state, found.bound);
  },
};

export const branchAndBound: TourStage = {
  name: "branch-and-bound",
  run(state, _, work) {
    const search = new BranchAndBound(state.graph, state.best, work);
    const proven = search.prove(state.found.penalties);
    state.offer(search.cycle, work);
    if (proven) raiseBound(state, state.length);
  },
};

/** The ascent takes more than its usual share if that makes it worth having. */
export function ascentShare(state: TourSearch, { remainingMs }: Work): number {
  const { graph, parameters } = state;
  if (parameters.ascentShare === 0 || remainingMs < graph.size * parameters.ascentBudgetNodeMs) return 0;
  const pricingMs = isWorthPricing(state, remainingMs * parameters.mostAscentShare) ? state.pricingMs : 0;
  const usefulShare = (graph.size * parameters.usefulAscentNodeMs + pricingMs) / remainingMs;
  return Math.max(parameters.ascentShare, Math.min(parameters.mostAscentShare, usefulShare));
}

function isWorthPricing({ pricingMs, graph, parameters }: TourSearch, ascentMs: number): boolean {
  if (graph.costs instanceof RoadCosts) return false;
  return pricingMs + graph.size * parameters.leastAscentNodeMs < ascentMs;
}

function raiseBound({ found, graph, instance }: TourSearch, bound: number): void {
  if (bound > graph.longest) throw noTourExists(instance);
  found.bound = Math.max(found.bound, bound);
}
