/**
 * The core problem of Caprara, Fischetti and Toth, "A heuristic method for the set covering problem", 1999:
 * the few sets of least reduced cost for each element. Ours also holds the best cover.
 */
import type { Work } from "../../../support/work.ts";
import type { Iterate, Pricing } from "../../common/covering-lp.ts";
import { countOf, fromFlags, toFlags, valuesAt } from "../../common/subsets.ts";
import type { Solution } from "../../problem.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { SetCoverParameters } from "../parameters.ts";
import { restrict } from "../restrict.ts";
import type { CoverState } from "../state.ts";

/** Choosing each element's sets takes time in the square of this. */
const WIDEST = 100;
/** On a large instance, a core with more than this share of the sets is not worth the memory of a copy. */
const MOST_COPIED = 0.7;
const LARGE_ENTRIES = 400_000;

export interface Core {
  instance: SetCoverInstance;
  iterate: Iterate;
  /** Flags the best cover. */
  best: Uint8Array;
  /** From the core's sets to the kernel's sets. */
  lift(cover: Solution): Solution;
}

/** `widening` multiplies the parameters' width and reach. */
export function coreOf(
  state: CoverState,
  parameters: SetCoverParameters,
  widening: number,
  work: Work,
): Core {
  const { instance, pricing, slack } = state;
  const width = Math.round(Math.min(WIDEST, widening * parameters.coreWidth));
  // The wider the gap, the further a good cover strays from the relaxation.
  const reach = (widening * parameters.coreReach * (slack + 1)) / state.best.length;
  const kept = state.isGuided(parameters)
    ? mostPromising(instance, pricing, width, work)
    : new Uint8Array(instance.costs.length).fill(1);
  for (let set = 0; set < kept.length; set++) {
    if (pricing.reduced[set] > slack) kept[set] = 0;
    else if (pricing.reduced[set] < reach) kept[set] = 1;
  }
  for (const set of state.best) kept[set] = 1;
  if (instance.rows.targets.length > LARGE_ENTRIES && countOf(kept, 1) > MOST_COPIED * kept.length)
    kept.fill(1);
  const sets = fromFlags(kept);
  const inBest = toFlags(state.best, kept.length);
  const best = new Uint8Array(sets.length);
  for (let at = 0; at < sets.length; at++) best[at] = inBest[sets[at]];
  work.spend(3000 + 15 * kept.length);
  return {
    instance: restrict(instance, sets, null, work),
    best,
    iterate: { prices: pricing.prices, amounts: valuesAt(pricing.amounts, sets) },
    lift: (cover) => cover.map((at) => sets[at]),
  };
}

/** Flags each element's `width` sets of least reduced cost. */
function mostPromising(
  { rows }: SetCoverInstance,
  { reduced }: Pricing,
  width: number,
  work: Work,
): Uint8Array {
  const { offsets, targets } = rows;
  const core = new Uint8Array(reduced.length);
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
