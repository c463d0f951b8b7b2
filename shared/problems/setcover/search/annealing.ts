import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";
import { meanOf } from "../../common/subsets.ts";
import type { SetCoverInstance } from "../instance.ts";
import { PartialCover } from "./partial-cover.ts";

/** Temperatures, in units of the mean price times the root of a set's mean size. */
const HOT = 0.3;
const COLD = 0.105;
/** An element's worth is its own price for this share, and the mean price for the rest. */
const OWN_PRICE = 0.3;
/** A penalty starts at this many times the worth, and would gain this many more if always open. */
const FIRST_PENALTY = 2.5;
const PENALTY_GROWTH = 20;

/**
 * Anneals the cost plus the weights of the open elements, over all of `work`, and returns a cover.
 * Unlike row weighting it leaves many elements open at once, so it improves a large instance all over.
 */
export function annealSets(
  instance: SetCoverInstance,
  prices: Float64Array,
  work: Work,
  random: Random,
): Uint8Array {
  const { columns, costs } = instance;
  const mean = meanOf(prices);
  const worths = prices.map((price) => OWN_PRICE * price + (1 - OWN_PRICE) * mean);
  const weights = worths.map((worth) => FIRST_PENALTY * worth);
  const cover = new PartialCover(instance, weights, new Uint8Array(costs.length));
  const unit = mean * Math.sqrt(columns.targets.length / costs.length);
  const budget = work.remainingMs;
  while (!work.exhausted) {
    const left = work.remainingMs / budget;
    const temperature = unit * (COLD + (HOT - COLD) * left);
    for (let first = 0; first < costs.length; first += NOISE_RUN)
      sweepFrom(first, cover, costs, temperature, random);
    work.spend(50 + 2 * costs.length + cover.effort);
    cover.effort = 0;
    const growth = PENALTY_GROWTH * (left - work.remainingMs / budget);
    for (let at = 0; at < cover.uncoveredCount; at++) {
      cover.raiseWeight(cover.uncovered[at], growth * worths[cover.uncovered[at]]);
    }
  }
  while (cover.uncoveredCount > 0) cover.take(mostGainful(instance, cover, cover.uncovered[0]));
  work.spend(cover.effort);
  return cover.chosen;
}

function sweepFrom(
  first: number,
  cover: PartialCover,
  costs: Float64Array,
  temperature: number,
  random: Random,
): void {
  const { chosen, scores } = cover;
  const noise = noiseTable();
  const shift = noiseOffset(random) - first;
  const end = Math.min(costs.length, first + NOISE_RUN);
  for (let set = first; set < end; set++) {
    const loss = (2 * chosen[set] - 1) * (scores[set] - costs[set]);
    if (loss >= temperature * noise[set + shift]) continue;
    if (chosen[set]) cover.drop(set);
    else cover.take(set);
  }
}

function mostGainful({ rows, costs }: SetCoverInstance, { scores }: PartialCover, element: number): number {
  const sets = rows.targets.subarray(rows.offsets[element], rows.offsets[element + 1]);
  return sets.reduce((best, set) => (scores[set] - costs[set] > scores[best] - costs[best] ? set : best));
}
