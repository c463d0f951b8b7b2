/** The order of the stages, and what share of the remaining work each turn gets. */
import { rowCount } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import type { Schedule } from "../stage.ts";
import { branchAndBound } from "./bound/branch-and-bound.ts";
import { linearRelaxation } from "./bound/relaxation.ts";
import type { SetCoverParameters } from "./parameters.ts";
import { costDominance, dominance } from "./reduce/dominance.ts";
import type { Reduction } from "./reduce/reduction.ts";
import { guidedGreedy } from "./search/greedy.ts";
import { refinement } from "./search/refinement.ts";
import { rowWeighting } from "./search/row-weighting.ts";
import type { CoverState } from "./state.ts";

export const REDUCTIONS: Schedule<Reduction, SetCoverParameters> = [
  { stage: costDominance, share: (p) => p.reductionShare },
  { stage: dominance, share: (p) => p.reductionShare },
];

export const BOUNDS: Schedule<CoverState, SetCoverParameters> = [
  {
    stage: linearRelaxation,
    share: (p, state) => p.relaxationShare * (state.isGuided(p) ? 1 : p.unguidedRelaxation),
  },
];

export const SEARCHES: Schedule<CoverState, SetCoverParameters> = [
  { stage: guidedGreedy, share: (p, state) => +state.isGuided(p) },
  {
    stage: rowWeighting,
    share: (p, { instance }, work) =>
      Math.min(
        p.quickWeightingShare,
        (p.quickWeighting * rowCount(instance.rows)) / (1000 * work.remainingMs),
      ),
  },
  {
    stage: branchAndBound,
    share: (p, state, work) => (isProvable(p, state, work) ? p.quickBranchingShare : 0),
  },
  {
    stage: refinement,
    share: (p, state, work) => (isRefinable(p, state, work) ? p.firstRefinementShare : 0),
  },
  {
    stage: rowWeighting,
    share: (p, state, work) => (state.isGuided(p) || isProvable(p, state, work) ? p.weightingShare : 0),
  },
  { stage: branchAndBound, share: (p, state, work) => (isProvable(p, state, work) ? p.branchingShare : 0) },
  {
    stage: refinement,
    share: (p, state, work) =>
      isRefinable(p, state, work) && state.gap < p.tightGap ? p.refinementShare : 0,
  },
  { stage: rowWeighting, share: (p, state) => (state.isGuided(p) ? p.weightingShare : 0) },
  { stage: rowWeighting, share: () => 1 },
];

function isProvable(p: SetCoverParameters, state: CoverState, work: Work): boolean {
  return (
    rowCount(state.instance.rows) <= p.branchingElements &&
    state.gap * state.best.length <= p.provableGap * Math.log10(10 + work.remainingMs) &&
    state.unfixedEntries <= p.branchingEntries
  );
}

function isRefinable(p: SetCoverParameters, state: CoverState, work: Work): boolean {
  const { rows } = state.instance;
  const entries = Math.min(rows.targets.length, p.entriesPerElement * rowCount(rows));
  return state.isGuided(p) && 1e6 * work.remainingMs >= p.leastRefinement * entries;
}
