/**
 * Row weighting (Gao, Yao, Weise and Li, "An efficient local search heuristic with row weighting for the
 * unicost set covering problem", 2015), with the swaps of Zhang, Lü, Su and others, "Vertex weighting-based
 * tabu search for p-center problem", 2020. Ours also takes costs, runs on a core problem, and starts its
 * weights from the prices.
 */
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { Incumbent } from "../../common/incumbent.ts";
import { fromFlags, meanOf } from "../../common/subsets.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { SetCoverParameters } from "../parameters.ts";
import { overlapOf } from "../shape.ts";
import type { CoverStage, CoverState } from "../state.ts";
import { type Core, coreOf } from "./core.ts";
import { LossHeap } from "./loss-heap.ts";
import { PartialCover } from "./partial-cover.ts";

export const rowWeighting: CoverStage = {
  name: "row-weighting",
  run(state, parameters, work) {
    const core = coreOf(state, parameters, parameters.coreGrowth ** state.fruitlessCores, work);
    const search = new RowWeighting(core, firstWeights(state, parameters), parameters, work, state.random);
    const before = state.cost;
    // The best cover is handed over now and then, so that progress shows.
    while (!work.exhausted && !state.closed) {
      search.run(state.lower, work.usedMs + REPORT_MS);
      if (search.best < state.cost) state.offer(core.lift(fromFlags(core.best)));
    }
    if (state.cost === before) state.fruitlessCores++;
  },
};

const REPORT_MS = 200;

/** The tighter the relaxation, the better its prices tell which elements are hard to cover. */
function firstWeights(state: CoverState, parameters: SetCoverParameters): Int32Array {
  const { priceWeight, unguidedPrices, tightGap, halvingOverlap } = parameters;
  // Where sets overlap much, a step changes many elements, and one increment has to count for more.
  const firstWeight = parameters.firstWeight / (1 + overlapOf(state.instance) / halvingOverlap);
  const { prices } = state.pricing;
  const mean = meanOf(prices);
  const full = priceWeight * (state.isGuided(parameters) ? 1 : unguidedPrices);
  const trust = mean > 0 ? full / (1 + (state.gap / tightGap) ** 2) : 0;
  const scale = trust > 0 ? trust / mean : 0;
  return new Int32Array(prices.length).map(
    (_, element) => Math.ceil(firstWeight * (1 - trust + scale * prices[element])) || 1,
  );
}

/**
 * The sets in hand always cost less than the best cover. A step covers a random uncovered element, and makes
 * room by dropping the set that is then missed least. If it covers no more than before, a weight rises.
 */
class RowWeighting {
  /** The cost of the best cover so far. */
  best: number;
  private readonly instance: SetCoverInstance;
  private readonly parameters: SetCoverParameters;
  private readonly work: Work;
  private readonly random: Random;
  private readonly firstWeights: Int32Array;
  private readonly cover: PartialCover;
  private readonly incumbent: Incumbent;
  private readonly losses: LossHeap;
  private readonly movedAt: Float64Array;
  private steps: number;
  private increments = 0;
  /** The set that makes way for the one that `choose` returned, or -1. */
  private partner = -1;

  /** Writes each better cover to the core's `best`. */
  constructor(
    { instance, best }: Core,
    weights: Int32Array,
    parameters: SetCoverParameters,
    work: Work,
    random: Random,
  ) {
    this.instance = instance;
    this.parameters = parameters;
    this.work = work;
    this.random = random;
    this.firstWeights = weights;
    this.cover = new PartialCover(instance, weights, best, work);
    this.best = this.cover.cost;
    this.incumbent = new Incumbent(best);
    this.movedAt = new Float64Array(best.length);
    this.steps = Math.ceil(parameters.tabuTenure);
    this.losses = new LossHeap(this.cover, instance.costs, this.movedAt);
  }

  /** Goes on until `untilMs` of the work is used, or the best cover costs `bound`. */
  run(bound: number, untilMs: number): void {
    const { cover, losses, work } = this;
    while (this.best > bound && !work.exhausted && work.usedMs < untilMs) {
      if (cover.uncoveredCount > 0) this.step();
      while (cover.uncoveredCount === 0) {
        this.incumbent.save(cover.chosen);
        this.best = cover.cost;
        losses.release();
        this.drop(losses.least());
      }
    }
  }

  private step(): void {
    const { cover, losses } = this;
    const before = cover.uncoveredCount;
    this.steps++;
    const set = this.choose(cover.uncovered[this.random.below(before)]);
    cover.take(set);
    this.noteMove(set);
    losses.newest = set;
    if (cover.cost >= this.best && this.partner >= 0) this.drop(this.partner);
    for (let at = 0; at < cover.relievedCount; at++) losses.offer(cover.relieved[at]);
    while (cover.cost >= this.best) {
      const least = losses.least();
      if (least >= 0) this.drop(least);
      else losses.release();
    }
    losses.release();
    if (cover.uncoveredCount >= before) this.raiseWeights();
    cover.spend(110 + 3 * cover.relievedCount);
  }

  /** The element's set whose swap leaves the least weight uncovered, the oldest on a tie. */
  private choose(element: number): number {
    const { rows, costs } = this.instance;
    const { movedAt, cover, losses, random, parameters } = this;
    const { scores } = cover;
    let first = rows.offsets[element];
    let end = rows.offsets[element + 1];
    if (random.float() < parameters.noise) {
      first += random.below(end - first);
      end = first + 1;
    }
    // A unit of cost is worth the weight that freeing it anywhere in the cover would lose.
    const least = losses.least();
    const rate = least < 0 ? 0 : scores[least] / costs[least];
    const recent = this.steps - parameters.tabuTenure;
    const floor = parameters.gainFloor > 0 ? parameters.gainFloor * this.bestGain(first, end, recent) : 0;
    let best = rows.targets[first];
    let most = Number.NEGATIVE_INFINITY;
    this.partner = -1;
    for (let entry = first; entry < end; entry++) {
      const set = rows.targets[entry];
      if (movedAt[set] >= recent || scores[set] / costs[set] < floor) continue;
      const value = scores[set] - rate * costs[set] + cover.bestSwap(set, rate, losses.previous);
      if (value < most || (value === most && movedAt[set] >= movedAt[best])) continue;
      best = set;
      most = value;
      this.partner = cover.partner;
    }
    cover.spend(2 * (end - first));
    return best;
  }

  /** The most that a set of these entries gains for its cost, of those that have not moved since `recent`. */
  private bestGain(first: number, end: number, recent: number): number {
    const { rows, costs } = this.instance;
    let most = 0;
    for (let entry = first; entry < end; entry++) {
      const set = rows.targets[entry];
      if (this.movedAt[set] < recent) most = Math.max(most, this.cover.scores[set] / costs[set]);
    }
    this.cover.spend(7 * (end - first));
    return most;
  }

  private raiseWeights(): void {
    const { cover, firstWeights, parameters } = this;
    const count = Math.min(cover.uncoveredCount, Math.round(parameters.raisedElements));
    for (let at = 0; at < count; at++)
      cover.addWeight(cover.uncovered[this.random.below(cover.uncoveredCount)], 1);
    this.increments += count;
    if (this.increments < parameters.weightMemory * firstWeights.length) return;
    this.increments = 0;
    for (let element = 0; element < firstWeights.length; element++) {
      cover.addWeight(element, -((cover.weightOf(element) - firstWeights[element]) >> 1));
    }
    for (let set = 0; set < this.movedAt.length; set++) this.losses.offer(set);
    cover.spend(8 * (firstWeights.length + this.movedAt.length));
  }

  private drop(set: number): void {
    this.cover.drop(set);
    this.noteMove(set);
  }

  private noteMove(set: number): void {
    this.movedAt[set] = this.steps;
    this.incumbent.touch(set);
  }
}
