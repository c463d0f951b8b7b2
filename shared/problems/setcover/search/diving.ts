/**
 * Fractional diving (Berthold, "Primal heuristics for mixed integer programs", 2006): solve the relaxation,
 * take the sets that it uses most, and repeat on what is left. We take several sets at a time.
 */
import { rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import type { Pricing } from "../../common/covering-lp.ts";
import { relax } from "../bound/relaxation.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { SetCoverParameters } from "../parameters.ts";
import type { CoverState } from "../state.ts";
import { fixByReducedCost, isFeasible, narrow, type Subproblem, TAKEN } from "../subproblem.ts";

/** A cover that costs `most` or less, or null if the dive finds none before the work runs out. */
export function dive(
  root: Subproblem,
  most: number,
  { damping, random }: CoverState,
  parameters: SetCoverParameters,
  work: Work,
): number[] | null {
  for (let node = root; node.paid <= most && isFeasible(node); ) {
    if (rowCount(node.instance.rows) === 0) return node.taken;
    const lp = relax(node.instance, node, damping * parameters.relaxationPenalty, work);
    // Pricing first spares the sweeps the sets that have no chance.
    let pricing = lp.improve(0, work, random);
    for (let round = 0; round < parameters.divePricings; round++)
      pricing = lp.improve(parameters.diveSweeps, work, random, true);
    const slack = most - node.paid - pricing.bound;
    if (slack < 0 || work.exhausted) break;
    const states = fixByReducedCost(pricing, slack);
    roundUp(node.instance, pricing, states, parameters, work, random);
    node = narrow(node, pricing, states, work);
  }
  return null;
}

/** Takes the sets that the relaxation is sure of, and the likeliest few of the others that share no element. */
function roundUp(
  { columns: { offsets, targets }, rows }: SetCoverInstance,
  { amounts, reduced }: Pricing,
  states: Uint8Array,
  { sureAmount, roundedShare, diveNoise }: SetCoverParameters,
  work: Work,
  random: Random,
): void {
  const candidates: { set: number; rank: number }[] = [];
  let fractional = 0;
  let cheapest = 0;
  for (let set = 0; set < amounts.length; set++) {
    if (reduced[set] < reduced[cheapest]) cheapest = set;
    if (amounts[set] >= sureAmount) states[set] = TAKEN;
    else if (amounts[set] > 0) {
      fractional += amounts[set];
      candidates.push({ set, rank: amounts[set] * (1 + diveNoise * random.float()) });
    }
  }
  if (candidates.length === 0) states[cheapest] = TAKEN;
  candidates.sort((first, second) => second.rank - first.rank);
  work.spend(1000 + 3 * amounts.length + 120 * candidates.length);
  const covered = new Uint8Array(rowCount(rows));
  for (const { set } of candidates.slice(0, Math.ceil(roundedShare * fractional))) {
    const elements = targets.subarray(offsets[set], offsets[set + 1]);
    if (elements.some((element) => covered[element])) continue;
    for (const element of elements) covered[element] = 1;
    states[set] = TAKEN;
  }
}
