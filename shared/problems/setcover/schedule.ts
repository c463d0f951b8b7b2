/** The order of the stages, and what share of the remaining work each turn gets. */
import { rowCount } from "../../graph/adjacency.ts";
import type { Schedule } from "../stage.ts";
import { branchAndBound } from "./bound/branch-and-bound.ts";
import { linearRelaxation } from "./bound/relaxation.ts";
import type { SetCoverParameters } from "./parameters.ts";
import { costDominance, dominance } from "./reduce/dominance.ts";
import type { Reduction } from "./reduce/reduction.ts";
import { annealing } from "./search/annealing.ts";
import { guidedGreedy } from "./search/greedy.ts";
import { rowWeighting } from "./search/row-weighting.ts";
import type { CoverState } from "./state.ts";

export const REDUCTIONS: Schedule<Reduction, SetCoverParameters> = [
  { stage: costDominance, share: (p) => p.reductionShare },
  { stage: dominance, share: (p) => p.reductionShare },
];

export const BOUNDS: Schedule<CoverState, SetCoverParameters> = [
  { stage: linearRelaxation, share: (p) => p.relaxationShare },
];

export const SEARCHES: Schedule<CoverState, SetCoverParameters> = [
  { stage: guidedGreedy, share: () => 1 },
  {
    stage: annealing,
    share: (p, { best, instance }, work) =>
      best.length >= p.annealedCover &&
      1e6 * work.remainingMs > p.leastAnnealing * instance.rows.targets.length
        ? p.annealingShare
        : 0,
  },
  {
    stage: rowWeighting,
    share: (p, { best, instance }, work) =>
      best.length >= p.annealedCover
        ? 1
        : Math.min(
            p.quickWeightingShare,
            (p.quickWeighting * rowCount(instance.rows)) / (1000 * work.remainingMs),
          ),
  },
  { stage: branchAndBound, share: (p, state) => (isProvable(p, state) ? p.quickBranchingShare : 0) },
  { stage: rowWeighting, share: (p) => p.weightingShare },
  { stage: branchAndBound, share: (p, state) => (isProvable(p, state) ? p.branchingShare : 0) },
  { stage: rowWeighting, share: (p) => p.lateWeightingShare },
  { stage: rowWeighting, share: () => 1 },
];

function isProvable(p: SetCoverParameters, state: CoverState): boolean {
  return rowCount(state.instance.rows) <= p.branchingElements && state.unfixedEntries <= p.branchingEntries;
}
