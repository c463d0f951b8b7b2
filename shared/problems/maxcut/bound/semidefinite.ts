/**
 * The semidefinite bound: Goemans and Williamson, "Improved approximation algorithms for maximum cut and
 * satisfiability problems using semidefinite programming", 1995. If the weights A and a diagonal Y make a
 * positive definite matrix, then s'As > -trace(Y) for all spins s. Ours takes Y from a solution of low rank,
 * and proves it by a Cholesky factorisation.
 */
import { rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { Component, CutSearch, CutStage } from "../state.ts";
import { sumOverEdges } from "../value.ts";
import { affordableBlock, Cholesky } from "./cholesky.ts";
import { planElimination } from "./minimum-degree.ts";
import { CutVectors, sweepMs } from "./mixing-method.ts";

/** The ordering takes a bit for each pair of nodes, and the dense block a number for each pair of its own. */
const MOST_NODES = 6000;
const LARGEST_BLOCK = 1800;

export const semidefinite: CutStage = {
  name: "semidefinite",
  run(state, parameters, work) {
    const { bound } = state;
    state.eachOpen(
      work,
      (component, share) => {
        if (component.bound <= (1 + parameters.semidefiniteLeastGap) * component.best.value) return;
        component.bound = semidefiniteBound(component, state.searchWith(parameters), share);
      },
      (size) => size > parameters.exactNodes && size <= MOST_NODES,
    );
    if (state.bound < bound) state.morePackingHelps = false;
  },
};

/** An upper bound on a component's cut, or the one it has if that is as good or the work too little. */
export function semidefiniteBound(
  { graph, best, bound: known }: Component,
  search: CutSearch,
  work: Work,
): number {
  const { orderingShare, mixingShare, leastMixingSweeps, usualMixingSweeps, dualMargin, marginInGap } =
    search.parameters;
  const size = rowCount(graph);
  const factoringMs = work.remainingMs - leastMixingSweeps * sweepMs(graph);
  if (factoringMs <= 0) return known;
  const plan = planElimination(
    graph,
    Math.min(LARGEST_BLOCK, affordableBlock(factoringMs)),
    work.share(orderingShare),
  );
  if (!plan) return known;
  const cholesky = new Cholesky(graph, plan);
  const leastMs = leastMixingSweeps * sweepMs(graph);
  if (work.remainingMs - cholesky.costMs < leastMs) return known;
  const mixingMs = Math.max(leastMs, mixingShare * work.remainingMs - cholesky.costMs);

  const total = sumOverEdges(graph, (weight) => weight);
  // The factors are exact for a matrix that is off by rounding, which this much of the trace outweighs.
  const rounding = 1 + (size + 2) ** 2 * Number.EPSILON;
  const boundAt = (trace: number): number => total / 2 + (trace * rounding) / 4;
  const vectors = new CutVectors(graph, search, work);
  const mixing = work.share(mixingMs / work.remainingMs);
  let margin = 0;
  let trace = 0;
  for (let sweeps = 1; !mixing.exhausted; sweeps++) {
    const swept = vectors.sweep(mixing);
    if (boundAt(swept.primal) >= known) return known;
    trace = swept.trace;
    margin = dualMargin / sweeps;
    // Penalties make the trace far larger than the cut, and the margin has to shrink for longer.
    const gap = boundAt(trace * (1 + margin)) - best.value;
    if (sweeps >= usualMixingSweeps && (margin * trace) / 4 <= marginInGap * gap) break;
  }
  for (; boundAt(trace * (1 + margin)) < known; margin *= 3) {
    const diagonal = vectors.duals.map((each) => each * (1 + margin));
    if (cholesky.isDefinite(diagonal, work)) return boundAt(trace * (1 + margin));
    if (work.remainingMs < cholesky.costMs) break;
  }
  return known;
}
