import { rowCount } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { fromFlags } from "../common/subsets.ts";
import type { SetCoverInstance } from "./instance.ts";
import { restrict } from "./restrict.ts";

/** Covers the rounding in a bound's sums, relative to their terms. */
const ROUNDING = 1e-12;
/** The weight of the newest subgradient in the direction. */
const FRESHNESS = 0.2;
/** The ascent ends after this many pricings in a row that each close less than this share of the gap. */
const PATIENCE = 3;
const LEAST_PROGRESS = 1e-3;
const SMALLEST_STEP = 2e-4;
const CORE_WIDTH = 4;
const STEPS_PER_PRICING = 40;

/** A price for each element, and the lower bound that those prices prove. */
export interface Pricing {
  prices: Float64Array;
  /** Each set's cost less the prices of its elements. A cover with that set costs this much over the bound. */
  reduced: Float64Array;
  bound: number;
}

/** Each element's least share of a set's cost: no set is then overpaid. */
export function firstPrices({ members, holders, costs }: SetCoverInstance, work: Work): Float64Array {
  const prices = new Float64Array(rowCount(holders)).fill(Number.POSITIVE_INFINITY);
  for (let set = 0; set < costs.length; set++) {
    const share = costs[set] / (members.offsets[set + 1] - members.offsets[set]);
    for (let entry = members.offsets[set]; entry < members.offsets[set + 1]; entry++) {
      if (share < prices[members.targets[entry]]) prices[members.targets[entry]] = share;
    }
  }
  work.spend(500 + 10 * costs.length + members.targets.length);
  return prices;
}

export function priceSets(instance: SetCoverInstance, prices: Float64Array, work: Work): Pricing {
  const reduced = new Float64Array(instance.costs.length);
  return { prices, reduced, bound: evaluate(instance, prices, reduced, new Int32Array(prices.length), work) };
}

/** Ascends on a core of promising sets, and prices them all now and then to renew it. */
export function improvePricing(
  instance: SetCoverInstance,
  start: Pricing,
  upper: number,
  work: Work,
): Pricing {
  let best = start;
  let latest = start;
  const ascent = new Ascent(start.prices, upper);
  for (let idle = 0; idle < PATIENCE && best.bound <= upper - 1 && !work.exhausted && !ascent.stalled; ) {
    const narrow = instance.costs.length > 2 * start.prices.length;
    const core = narrow
      ? restrict(instance, fromFlags(coreOf(instance, latest, CORE_WIDTH, work)), null, work)
      : instance;
    ascent.climb(core, STEPS_PER_PRICING, work);
    latest = priceSets(instance, ascent.prices.slice(), work);
    idle = Math.abs(latest.bound - best.bound) < LEAST_PROGRESS * (upper - best.bound) ? idle + 1 : 0;
    if (latest.bound > best.bound) best = latest;
  }
  return best;
}

/** Flags each element's `width` sets of least reduced cost, and all sets of negative reduced cost. */
export function coreOf(
  { holders }: SetCoverInstance,
  { reduced }: Pricing,
  width: number,
  work: Work,
): Uint8Array {
  const { offsets, targets } = holders;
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

/** Subgradient ascent along an averaged direction, as in Barahona and Anbil's volume algorithm. */
export class Ascent {
  /** The best prices of the last climb. */
  prices: Float64Array;
  private trial: Float64Array;
  private readonly direction: Float64Array;
  private readonly counts: Int32Array;
  private readonly upper: number;
  private step = 0.3;
  private fresh = true;

  /** `upper` is the cost of a known cover. */
  constructor(prices: Float64Array, upper: number) {
    this.prices = prices.slice();
    this.trial = prices.slice();
    this.direction = new Float64Array(prices.length);
    this.counts = new Int32Array(prices.length);
    this.upper = upper;
  }

  get stalled(): boolean {
    return this.step < SMALLEST_STEP;
  }

  climb(instance: SetCoverInstance, steps: number, work: Work): void {
    const reduced = new Float64Array(instance.costs.length);
    let bound = evaluate(instance, this.prices, reduced, this.counts, work);
    let failures = 0;
    for (let step = 0; step < steps && bound <= this.upper - 1 && !work.exhausted; step++) {
      this.propose(this.upper - bound);
      work.spend(7 * this.prices.length);
      const reached = evaluate(instance, this.trial, reduced, this.counts, work);
      if (reached > bound) {
        bound = reached;
        [this.prices, this.trial] = [this.trial, this.prices];
        this.step = Math.min(2, this.step * 1.1);
        failures = 0;
      } else if (++failures % 5 === 0) this.step *= 0.66;
    }
  }

  private propose(gap: number): void {
    const { prices, trial, direction, counts } = this;
    const weight = this.fresh ? 1 : FRESHNESS;
    this.fresh = false;
    let squares = 0;
    for (let element = 0; element < prices.length; element++) {
      const slope = direction[element] + weight * (1 - counts[element] - direction[element]);
      direction[element] = slope;
      squares += slope * slope * (+(slope > 0) | +(prices[element] > 0));
    }
    const length = (this.step * gap) / Math.max(squares, 0.1);
    for (let element = 0; element < prices.length; element++) {
      const price = prices[element] + length * direction[element];
      trial[element] = (price + Math.abs(price)) / 2;
    }
  }
}

/** The bound of these prices. Fills `reduced`, and `counts` with how often the underpriced sets cover. */
function evaluate(
  { members: { offsets, targets }, costs }: SetCoverInstance,
  prices: Float64Array,
  reduced: Float64Array,
  counts: Int32Array,
  work: Work,
): number {
  let paid = 0;
  for (let element = 0; element < prices.length; element++) paid += prices[element];
  counts.fill(0);
  let refunded = 0;
  let entries = targets.length;
  for (let set = 0; set < costs.length; set++) {
    const end = offsets[set + 1];
    let cost = costs[set];
    for (let entry = offsets[set]; entry < end; entry++) cost -= prices[targets[entry]];
    reduced[set] = cost;
    if (cost >= 0) continue;
    refunded -= cost;
    entries += 10 + end - offsets[set];
    for (let entry = offsets[set]; entry < end; entry++) counts[targets[entry]]++;
  }
  work.spend(100 + prices.length + 4 * costs.length + 1.1 * entries);
  return paid - refunded - (paid + refunded) * (ROUNDING + prices.length * Number.EPSILON);
}
