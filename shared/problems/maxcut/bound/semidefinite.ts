import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { affordableBlock, Cholesky } from "./cholesky.ts";
import { planElimination } from "./minimum-degree.ts";
import { CutVectors, sweepMs } from "./mixing-method.ts";

/** Planning takes a bit for each pair of nodes, and the dense block a number for each pair of its own. */
const MOST_NODES = 6000;
const LARGEST_BLOCK = 1800;
const PLANNING_SHARE = 0.25;
/** Further sweeps gain little, so they stop at this share of the work. */
const USUAL_SHARE = 0.55;
const LEAST_SWEEPS = 6;
const MOST_SWEEPS = 32;
/** Over the number of sweeps, the share by which the forces usually fall short of a proof, at worst. */
const SHORTFALL = 0.5;

/**
 * Goemans and Williamson's upper bound on a connected graph's cut, or `known` if that is as good or the
 * work too little. If the weights A and a diagonal Y make a positive definite matrix, then s'As > -trace(Y)
 * for all spins s. Low-rank vectors only suggest Y; a Cholesky factorisation proves it.
 */
export function semidefiniteBound(
  graph: WeightedAdjacency,
  known: number,
  work: Work,
  random: Random,
): number {
  const size = rowCount(graph);
  const factoringMs = work.remainingMs - LEAST_SWEEPS * sweepMs(graph);
  if (size > MOST_NODES || factoringMs <= 0) return known;
  const plan = planElimination(
    graph,
    Math.min(LARGEST_BLOCK, affordableBlock(factoringMs)),
    work.share(PLANNING_SHARE),
  );
  if (!plan) return known;
  const cholesky = new Cholesky(graph, plan);
  const sweepsWithin = (share: number): number =>
    Math.floor((share * work.remainingMs - cholesky.costMs) / sweepMs(graph));
  if (sweepsWithin(1) < LEAST_SWEEPS) return known;
  const sweeps = Math.max(LEAST_SWEEPS, Math.min(MOST_SWEEPS, sweepsWithin(USUAL_SHARE)));

  const twiceTotal = graph.weights.reduce((sum, weight) => sum + weight, 0);
  // The factors are exact for a matrix that is off by rounding, which this much of the trace outweighs.
  const rounding = 1 + (size + 2) ** 2 * Number.EPSILON;
  const boundAt = (trace: number): number => (twiceTotal + trace * rounding) / 4;
  const vectors = new CutVectors(graph, work, random);
  let margin = SHORTFALL / sweeps;
  let force = 0;
  for (let sweep = 0; sweep < sweeps && boundAt(force * (1 + margin)) < known; sweep++)
    force = vectors.sweep(work);
  for (; boundAt(force * (1 + margin)) < known; margin *= 3) {
    const diagonal = vectors.forces.map((each) => each * (1 + margin));
    if (cholesky.isDefinite(diagonal, work)) return boundAt(force * (1 + margin));
    if (work.remainingMs < cholesky.costMs) break;
  }
  return known;
}
