/**
 * NuMVC: Cai, Su, Luo and Sattar, "NuMVC: An Efficient Local Search Algorithm for Minimum Vertex Cover",
 * 2013. Ours takes node weights, and keeps the nodes of low loss in a heap instead of scanning the cover.
 */

import { mirrors } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { Incumbent } from "../../common/incumbent.ts";
import { LossQueue } from "../../common/loss-queue.ts";
import { flaggedTotal } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import type { CoverStage } from "./state.ts";

/** What a step costs for each level of the queue's heap. */
const QUEUE_LEVEL_NS = 18;

export const numvc: CoverStage = {
  name: "numvc",
  run: (search, tuned, work) =>
    new NuMvc(search, search.best, tuned, search.random).run(search.lowerBound, work),
};

/**
 * The nodes in hand always weigh less than the best cover. A step drops the node of least loss, covers
 * random uncovered edges while the weight allows, and raises the penalty (the paper's edge weight) of each
 * edge still uncovered. Set cover's row weighting would serve, with an element for each edge, but a move
 * there reads each element's count, owner and holders, where this reads one row in order.
 */
export class NuMvc {
  /** The weight of the best cover so far. */
  best: number;
  readonly cover: Uint8Array;
  /** The penalties of a node's edges to nodes outside the cover: what dropping it loses, or taking it gains. */
  readonly losses: Int32Array;
  /** One an entry, equal in both of an edge's entries. */
  readonly penalties: Int32Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  private readonly mirror: Int32Array;
  private readonly tuned: CoverParameters;
  private readonly random: Random;
  private readonly incumbent: Incumbent;
  private readonly queue: LossQueue;
  private readonly movedAt: Float64Array;
  /** Whether a neighbour has moved since the node was dropped. Taking it back sooner would be a cycle. */
  private readonly configurationChanged: Uint8Array;
  /** One entry of each uncovered edge. Edges covered since the last step's end are still listed. */
  private readonly uncovered: Int32Array;
  private uncoveredCount = 0;
  private weight: number;
  private readonly lightest: number;
  private readonly heaviest: number;
  /** The node last taken, which stays out of the queue for a step. */
  private newest = -1;
  private step = 0;
  private penaltyTotal: number;
  private queueLimit = 0;
  private stepNs = 0;

  /** Writes each better cover to `best`, which must be a cover. */
  constructor({ graph, weights }: CoverGraph, best: Uint8Array, tuned: CoverParameters, random: Random) {
    const size = weights.length;
    this.offsets = graph.offsets;
    this.targets = graph.targets;
    this.weights = weights;
    this.tuned = tuned;
    this.random = random;
    this.mirror = mirrors(graph);
    this.cover = best.slice();
    this.incumbent = new Incumbent(best);
    this.weight = flaggedTotal(best, weights);
    this.best = this.weight;
    this.lightest = weights.reduce((least, weight) => Math.min(least, weight));
    this.heaviest = weights.reduce((most, weight) => Math.max(most, weight));
    this.losses = new Int32Array(size);
    this.penalties = new Int32Array(graph.targets.length).fill(1);
    this.penaltyTotal = graph.targets.length / 2;
    this.movedAt = new Float64Array(size);
    for (let node = 0; node < size; node++) this.movedAt[node] = -random.float();
    this.configurationChanged = new Uint8Array(size);
    this.uncovered = new Int32Array(graph.targets.length / 2);
    this.queue = new LossQueue(this.movedAt);
    this.countLosses();
    this.stepNs += 5000 + 30 * size + 4 * graph.targets.length;
  }

  /** Goes on until the work runs out or the best cover weighs `bound`. */
  run(bound: number, work: Work): void {
    while (this.best > bound && !work.exhausted) {
      this.advance();
      work.spend(this.stepNs + QUEUE_LEVEL_NS * (32 - Math.clz32(this.queue.size)));
      this.stepNs = 0;
    }
  }

  private advance(): void {
    const { weights } = this;
    if (this.uncoveredCount === 0 && this.weight < this.best) {
      this.incumbent.save(this.cover);
      this.best = this.weight;
    }
    if (this.weight > 0) this.dropLeastLoss();
    this.release();
    while (this.uncoveredCount > 0 && this.weight + this.lightest < this.best) {
      const at = this.random.below(this.uncoveredCount);
      if (!this.isStillUncovered(this.uncovered[at])) {
        this.uncovered[at] = this.uncovered[--this.uncoveredCount];
        continue;
      }
      const node = this.endToTake(this.uncovered[at]);
      if (this.weight + weights[node] >= this.best) break;
      this.release();
      this.take(node);
      this.newest = node;
    }
    this.penalise();
  }

  /** Lets the newest node be dropped again. */
  private release(): void {
    if (this.newest >= 0) this.offer(this.newest);
    this.newest = -1;
  }

  private offer(node: number): void {
    const loss = this.losses[node];
    const weight = this.weights[node];
    if (loss <= this.queueLimit * weight && this.cover[node]) this.queue.offer(node, loss / weight);
  }

  private endToTake(entry: number): number {
    const { losses, weights, configurationChanged, movedAt } = this;
    const first = this.targets[entry];
    const second = this.targets[this.mirror[entry]];
    if (!configurationChanged[first]) return second;
    if (!configurationChanged[second]) return first;
    const lead = losses[first] * weights[second] - losses[second] * weights[first];
    return lead > 0 || (lead === 0 && movedAt[first] < movedAt[second]) ? first : second;
  }

  private take(node: number): void {
    const { targets, penalties, losses } = this;
    // A quick first test for the queue, in whole numbers.
    const lossLimit = Math.min(2 ** 30, this.queueLimit * this.heaviest + 0.5) | 0;
    const end = this.offsets[node + 1];
    let offers = 0;
    for (let entry = this.offsets[node]; entry < end; entry++) {
      const other = targets[entry];
      const loss = (losses[other] - penalties[entry]) | 0;
      losses[other] = loss;
      if (loss > lossLimit) continue;
      this.offer(other);
      offers++;
    }
    this.stepNs += 5 * offers;
    this.move(node, 1);
    this.weight += this.weights[node];
  }

  private dropLeastLoss(): void {
    const node = this.queue.take(this.losses, this.weights, this.queueLimit);
    this.drop(node < 0 ? this.refill() : node);
  }

  private drop(node: number): void {
    const { targets, penalties, losses, cover } = this;
    const end = this.offsets[node + 1];
    for (let entry = this.offsets[node]; entry < end; entry++) {
      const other = targets[entry];
      losses[other] += penalties[entry];
      if (cover[other]) continue;
      this.uncovered[this.uncoveredCount++] = entry;
      this.configurationChanged[other] = 1;
    }
    this.move(node, 0);
    this.configurationChanged[node] = 0;
    this.weight -= this.weights[node];
  }

  private move(node: number, flag: number): void {
    this.cover[node] = flag;
    this.movedAt[node] = ++this.step;
    this.incumbent.touch(node);
    this.stepNs += 52 + 2.5 * (this.offsets[node + 1] - this.offsets[node]);
  }

  /** If one end has been taken since the edge was listed, the other's configuration has changed. */
  private isStillUncovered(entry: number): boolean {
    const first = this.targets[entry];
    const second = this.targets[this.mirror[entry]];
    if ((this.cover[first] | this.cover[second]) === 0) return true;
    this.configurationChanged[this.cover[first] ? second : first] = 1;
    return false;
  }

  private penalise(): void {
    const { uncovered, targets, mirror, penalties, losses, uncoveredCount } = this;
    this.uncoveredCount = 0;
    for (let at = 0; at < uncoveredCount; at++) {
      const entry = uncovered[at];
      if (!this.isStillUncovered(entry)) continue;
      uncovered[this.uncoveredCount++] = entry;
      penalties[entry]++;
      penalties[mirror[entry]]++;
      losses[targets[entry]]++;
      losses[targets[mirror[entry]]]++;
    }
    this.stepNs += 8 * uncoveredCount;
    this.penaltyTotal += this.uncoveredCount;
    if (this.penaltyTotal > Math.min(2 ** 30, uncovered.length * (2 + losses.length / 2))) this.forget();
  }

  private forget(): void {
    const { penalties } = this;
    let total = 0;
    for (let entry = 0; entry < penalties.length; entry++) {
      penalties[entry] = Math.ceil(penalties[entry] * this.tuned.forgetting);
      total += penalties[entry];
    }
    this.penaltyTotal = total / 2;
    this.stepNs += 4 * penalties.length;
    this.countLosses();
    this.queue.clear();
    this.queueLimit = 0;
  }

  private countLosses(): void {
    const { offsets, targets, penalties, losses, cover } = this;
    for (let node = 0; node < losses.length; node++) {
      let loss = 0;
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        loss += (cover[targets[entry]] ^ 1) * penalties[entry];
      }
      losses[node] = loss;
    }
  }

  /** Widens the queue's reach once it has run dry, and takes from it. */
  private refill(): number {
    const { losses, weights, cover } = this;
    let least = Number.POSITIVE_INFINITY;
    for (let node = 0; node < losses.length; node++) {
      if (cover[node]) least = Math.min(least, Math.max(1, losses[node]) / weights[node]);
    }
    this.queueLimit = least * this.tuned.queueReach;
    for (let node = 0; node < losses.length; node++) this.offer(node);
    this.stepNs += 6 * losses.length;
    return this.queue.take(losses, weights, this.queueLimit);
  }
}
