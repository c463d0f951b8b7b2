/** The linear relaxation. Its dual values, the elements' prices, give the bound and guide the searches. */
import { rowCount } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { CoveringLp, type Iterate, lagrangianBound, type Pricing } from "../../common/covering-lp.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { CoverStage } from "../state.ts";

export const linearRelaxation: CoverStage = {
  name: "linear-relaxation",
  run(state, parameters, work) {
    const { firstSweeps, sweepsPerPricing, relaxationPatience, leastProgress } = parameters;
    const { instance, random } = state;
    const lp = relax(instance, state.pricing, parameters.relaxationPenalty, work);
    let best = lp.improve(firstSweeps, work, random);
    for (
      let idle = 0, previous = best.bound;
      idle < relaxationPatience && best.bound <= state.cost - 1 && !work.exhausted;
    ) {
      const latest = lp.improve(sweepsPerPricing, work, random, true);
      if (latest.bound < previous) {
        lp.scaleStiffness(parameters.damping);
        state.damping = Math.max(parameters.leastDamping, state.damping * parameters.damping);
      }
      previous = latest.bound;
      idle = Math.abs(latest.bound - best.bound) < leastProgress * (state.cost - best.bound) ? idle + 1 : 0;
      if (latest.bound > best.bound) best = latest;
    }
    state.pricing = best;
    state.raiseBound(best.bound);
  },
};

/** Prices each element at its least cost per element among its sets, so that no reduced cost is negative. */
export function firstPricing(instance: SetCoverInstance, work: Work): Pricing {
  const amounts = new Float64Array(instance.costs.length);
  return pricingAt(instance, { prices: leastShares(instance, work), amounts }, work);
}

export function pricingAt(
  { columns, costs }: SetCoverInstance,
  { prices, amounts }: Iterate,
  work: Work,
): Pricing {
  const demands = new Float64Array(prices.length).fill(1);
  return { prices, amounts, ...lagrangianBound({ columns, costs, demands }, prices, work) };
}

/** Every element must be in some set. */
export function relax(instance: SetCoverInstance, start: Iterate, penalty: number, work: Work): CoveringLp {
  const { columns, costs } = instance;
  const stiffness = leastShares(instance, work);
  for (let element = 0; element < stiffness.length; element++) stiffness[element] *= penalty;
  const demands = new Float64Array(stiffness.length).fill(1);
  return new CoveringLp({ columns, costs, demands, stiffness }, start, work);
}

function leastShares({ columns, rows, costs }: SetCoverInstance, work: Work): Float64Array {
  const shares = new Float64Array(rowCount(rows)).fill(Number.POSITIVE_INFINITY);
  for (let set = 0; set < costs.length; set++) {
    const share = costs[set] / (columns.offsets[set + 1] - columns.offsets[set]);
    for (let entry = columns.offsets[set]; entry < columns.offsets[set + 1]; entry++) {
      if (share < shares[columns.targets[entry]]) shares[columns.targets[entry]] = share;
    }
  }
  work.spend(1500 + 10 * costs.length + columns.targets.length);
  return shares;
}
