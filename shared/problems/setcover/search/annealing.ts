/**
 * Simulated annealing (Kirkpatrick, Gelatt and Vecchi, "Optimization by simulated annealing", 1983) of the
 * cost plus the weights of the uncovered elements. Unlike row weighting it leaves many elements uncovered
 * at once, so it improves a large instance all over.
 */
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";
import { meanOf } from "../../common/subsets.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { SetCoverParameters } from "../parameters.ts";
import type { CoverStage } from "../state.ts";
import { coreOf } from "./core.ts";
import { withoutRedundant } from "./greedy.ts";
import { PartialCover } from "./partial-cover.ts";

export const annealing: CoverStage = {
  name: "annealing",
  run(state, parameters, work) {
    const { instance, lift } = coreOf(state, parameters, work);
    const cover = lift(annealSets(instance, state.pricing.prices, parameters, work, state.random));
    if (state.offer(withoutRedundant(state.instance, cover, work))) state.replacedStart = true;
  },
};

function annealSets(
  instance: SetCoverInstance,
  prices: Float64Array,
  { hot, cold, ownPrice, firstPenalty, penaltyGrowth }: SetCoverParameters,
  work: Work,
  random: Random,
): Uint8Array {
  const { columns, costs } = instance;
  const mean = meanOf(prices);
  const worths = prices.map((price) => ownPrice * price + (1 - ownPrice) * mean);
  const weights = worths.map((worth) => firstPenalty * worth);
  const cover = new PartialCover(instance, weights, new Uint8Array(costs.length), work);
  const unit = mean * Math.sqrt(columns.targets.length / costs.length);
  const budget = work.remainingMs;
  while (!work.exhausted) {
    const left = work.remainingMs / budget;
    const temperature = unit * (cold + (hot - cold) * left);
    for (let first = 0; first < costs.length; first += NOISE_RUN)
      sweepFrom(first, cover, costs, temperature, random);
    work.spend(50 + 2 * costs.length);
    const growth = penaltyGrowth * (left - work.remainingMs / budget);
    for (let at = 0; at < cover.uncoveredCount; at++) {
      cover.raiseWeight(cover.uncovered[at], growth * worths[cover.uncovered[at]]);
    }
  }
  while (cover.uncoveredCount > 0) cover.take(mostGainful(instance, cover, cover.uncovered[0]));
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
