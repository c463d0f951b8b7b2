import { rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { CoveringLp, type Iterate, type Pricing } from "../../common/covering-lp.ts";
import type { SetCoverInstance } from "../instance.ts";

/** An element's stiffness, against its least share of a set's cost. */
const STIFFNESS = 2;
/** The first sweeps read every set, and later ones only the promising sets. */
const FIRST_SWEEPS = 2;
const SWEEPS_PER_PRICING = 12;
/** The ascent ends after this many pricings in a row that each close less than this share of the gap. */
const PATIENCE = 3;
const LEAST_PROGRESS = 2e-3;

/** Prices for the elements, from the linear relaxation. `upper` is the cost of a known cover. */
export function priceElements(
  instance: SetCoverInstance,
  upper: number,
  work: Work,
  random: Random,
): Pricing {
  const lp = relax(instance, null, work);
  let best = lp.improve(FIRST_SWEEPS, work, random);
  for (let idle = 0; idle < PATIENCE && best.bound <= upper - 1 && !work.exhausted; ) {
    const latest = lp.improve(SWEEPS_PER_PRICING, work, random);
    idle = Math.abs(latest.bound - best.bound) < LEAST_PROGRESS * (upper - best.bound) ? idle + 1 : 0;
    if (latest.bound > best.bound) best = latest;
  }
  return best;
}

/** Every element must be in some set. Without a start, each is priced so that no set is overpaid. */
export function relax(instance: SetCoverInstance, start: Iterate | null, work: Work): CoveringLp {
  const { columns, costs } = instance;
  const shares = leastShares(instance, work);
  const demands = new Float64Array(shares.length).fill(1);
  const stiffness = new Float64Array(shares.length);
  for (let element = 0; element < shares.length; element++) stiffness[element] = STIFFNESS * shares[element];
  const from = start ?? { prices: shares, amounts: new Float64Array(costs.length) };
  return new CoveringLp({ columns: columns, costs, demands, stiffness }, from, work);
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

/** Flags each element's `width` sets of least reduced cost, and all sets of negative reduced cost. */
export function coreOf(
  { rows }: SetCoverInstance,
  { reduced }: Pricing,
  width: number,
  work: Work,
): Uint8Array {
  const { offsets, targets } = rows;
  const core = new Uint8Array(reduced.length);
  for (let set = 0; set < reduced.length; set++) core[set] = +(reduced[set] < 0);
  const least = new Int32Array(width + 1);
  let moves = 0;
  for (let element = 0; element + 1 < offsets.length; element++) {
    let count = 0;
    let limit = Number.POSITIVE_INFINITY;
    for (let entry = offsets[element]; entry < offsets[element + 1]; entry++) {
      const cost = reduced[targets[entry]];
      if (cost >= limit) continue;
      let at = count;
      for (; at > 0 && reduced[least[at - 1]] > cost; at--) least[at] = least[at - 1];
      least[at] = targets[entry];
      moves += 6 + count - at;
      if (count < width) count++;
      if (count === width) limit = reduced[least[width - 1]];
    }
    for (let at = 0; at < count; at++) core[least[at]] = 1;
  }
  work.spend(1000 + 3 * reduced.length + targets.length + 2.5 * moves);
  return core;
}
