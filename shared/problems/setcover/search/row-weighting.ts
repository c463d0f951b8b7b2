/**
 * Gao, Yao, Weise and Li, "An efficient local search heuristic with row weighting for the unicost set
 * covering problem", 2015. Ours takes costs, runs on a core problem, and starts its weights from the prices.
 */
import type { Adjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { Incumbent } from "../../common/incumbent.ts";
import { LossQueue } from "../../common/loss-queue.ts";
import { meanOf } from "../../common/subsets.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { SetCoverParameters } from "../parameters.ts";
import type { CoverStage } from "../state.ts";
import { coreOf } from "./core.ts";
import { PartialCover } from "./partial-cover.ts";

export const rowWeighting: CoverStage = {
  name: "row-weighting",
  run(state, parameters, work) {
    const { instance, best, lift } = coreOf(state, parameters, work);
    new RowWeighting(instance, best, state.pricing.prices, parameters, work, state.random).run(state.lower);
    if (!state.offer(lift(best))) state.fruitlessCores++;
  },
};

/**
 * The sets in hand always cost less than the best cover. A step drops the set that is
 * missed least, covers random uncovered elements while the cost allows, and raises the weight of each element
 * still uncovered.
 */
export class RowWeighting {
  /** The cost of the best cover so far. */
  best: number;
  readonly cover: PartialCover;
  private readonly rows: Adjacency;
  private readonly costs: Float64Array;
  private readonly tenure: number;
  private readonly work: Work;
  private readonly random: Random;
  private readonly incumbent: Incumbent;
  private readonly queue: LossQueue;
  private readonly movedAt: Float64Array;
  private moves = 0;
  /** The set last taken, which stays out of the queue for a step. */
  private newest = -1;

  /** Writes each better cover to `best`, which must be a cover. */
  constructor(
    instance: SetCoverInstance,
    best: Uint8Array,
    prices: Float64Array,
    { firstWeight, tabuTenure }: SetCoverParameters,
    work: Work,
    random: Random,
  ) {
    this.work = work;
    this.tenure = tabuTenure;
    this.rows = instance.rows;
    this.costs = instance.costs;
    this.random = random;
    const mean = meanOf(prices) || 1;
    const weights = prices.map((price) => 1 + Math.round((firstWeight * price) / mean));
    this.cover = new PartialCover(instance, weights, best, work);
    this.best = this.cover.cost;
    this.incumbent = new Incumbent(best);
    this.movedAt = new Float64Array(best.length).fill(-this.tenure);
    this.queue = new LossQueue(this.movedAt);
    for (let set = 0; set < best.length; set++) if (best[set]) this.offer(set);
  }

  /** Goes on until the work runs out or the best cover costs `bound`. Always drops needless sets. */
  run(bound: number): void {
    const { cover, queue, work } = this;
    while (this.best > bound && (cover.uncoveredCount === 0 || !work.exhausted)) {
      this.advance();
      work.spend(30 + 10 * queue.effort);
      queue.effort = 0;
    }
  }

  private advance(): void {
    const { cover, costs } = this;
    const dropped = this.queue.take(cover.scores, costs, Number.POSITIVE_INFINITY);
    if (dropped >= 0) {
      cover.drop(dropped);
      this.noteMove(dropped);
    }
    this.release();
    while (cover.uncoveredCount > 0) {
      const set = this.fittest(cover.uncovered[this.random.below(cover.uncoveredCount)]);
      if (cover.cost + costs[set] >= this.best) break;
      this.take(set);
    }
    for (let at = 0; at < cover.uncoveredCount; at++) cover.raiseWeight(cover.uncovered[at], 1);
    if (cover.uncoveredCount > 0 || cover.cost >= this.best) return;
    this.incumbent.save(cover.chosen);
    this.best = cover.cost;
  }

  /** The element's set that gains most for its cost, unless it was only just dropped; the older on a tie. */
  private fittest(element: number): number {
    const { offsets, targets } = this.rows;
    const { costs, movedAt } = this;
    const { scores } = this.cover;
    const recent = this.moves - this.tenure;
    let best = targets[offsets[element]];
    let most = -1;
    for (let entry = offsets[element]; entry < offsets[element + 1]; entry++) {
      const set = targets[entry];
      const gain = scores[set] / costs[set];
      if (gain < most || movedAt[set] > recent || (gain === most && movedAt[set] >= movedAt[best])) continue;
      best = set;
      most = gain;
    }
    this.work.spend(30 + 2.5 * (offsets[element + 1] - offsets[element]));
    return best;
  }

  private take(set: number): void {
    const { cover } = this;
    this.release();
    cover.take(set);
    for (let at = 0; at < cover.relievedCount; at++) this.offer(cover.relieved[at]);
    this.noteMove(set);
    this.newest = set;
  }

  private noteMove(set: number): void {
    this.movedAt[set] = ++this.moves;
    this.incumbent.touch(set);
  }

  private release(): void {
    if (this.newest >= 0) this.offer(this.newest);
    this.newest = -1;
  }

  private offer(set: number): void {
    this.queue.offer(set, this.cover.scores[set] / this.costs[set]);
  }
}
