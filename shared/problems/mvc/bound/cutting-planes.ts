/**
 * Cutting planes with clique and odd-cycle inequalities: Padberg, "On the facial structure of set packing
 * polyhedra", 1973. Ours separates them greedily, and solves each linear program only roughly, since any
 * dual values prove a bound.
 */

import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { CoveringLp } from "../../common/covering-lp.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import type { CoverStage } from "../search/state.ts";
import { RowPool } from "./row-pool.ts";
import { Separator } from "./separation.ts";

/** Just under one half, so that the first round finds every edge violated. */
const FIRST_AMOUNT = 0.45;

export const cuttingPlanes: CoverStage = {
  name: "cutting-planes",
  run: (search, tuned, work) => search.raiseBound(lpBound(search, search.weight, tuned, work, search.random)),
};

/** Stops once it proves `upper`, the weight of a known cover. */
export function lpBound(
  { graph, weights }: CoverGraph,
  upper: number,
  tuned: CoverParameters,
  work: Work,
  random: Random,
): number {
  if (work.remainingMs < tuned.cuttingMsPerNode * weights.length) return 0;
  const rows = new RowPool(weights, tuned, random);
  const separator = new Separator(graph, tuned, work, random);
  let amounts: Float64Array = new Float64Array(weights.length).fill(FIRST_AMOUNT);
  const bounds: number[] = [];
  let best = 0;
  while (!work.exhausted && best <= upper - 1) {
    separator.addViolated(amounts, rows);
    const { program, prices } = rows.toProgram(work);
    const pricing = new CoveringLp(program, { prices, amounts }, work).improve(
      tuned.cuttingSweeps,
      work,
      random,
    );
    amounts = pricing.amounts;
    rows.update(pricing);
    best = Math.max(best, pricing.bound);
    const past = bounds.length - Math.round(tuned.cuttingPatience);
    if (past > 0 && best - bounds[past] < tuned.cuttingProgress * (upper - best)) break;
    bounds.push(best);
  }
  return Math.ceil(best);
}
