import { mirrors } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { Incumbent } from "../../common/incumbent.ts";
import { LossQueue } from "../../common/loss-queue.ts";
import { flaggedTotal } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";

/** What is kept of each penalty when their mean passes half the number of nodes. */
const MEMORY = 0.3;
/** The queue holds the nodes whose loss is within this factor of the least one at its last refill. */
const QUEUE_REACH = 1.5;

/**
 * Edge weighting in the manner of NuMVC. The nodes in hand always weigh less than the best cover. A step
 * drops the node that is missed least, covers random open edges while the weight allows, and raises the
 * penalty of each edge still open. Set cover's row weighting would serve, with an element for each edge,
 * but a move there reads each element's count, owner and holders, where this reads one row in order.
 */
export class NuMvc {
  /** The weight of the best cover so far. */
  best: number;
  readonly cover: Uint8Array;
  /** The penalties of a node's edges to spared nodes: what dropping it loses, or taking it gains. */
  readonly losses: Int32Array;
  /** One an entry, equal in both of an edge's entries. */
  readonly penalties: Int32Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  private readonly mirror: Int32Array;
  private readonly random: Random;
  private readonly incumbent: Incumbent;
  private readonly queue: LossQueue;
  private readonly movedAt: Float64Array;
  /** Whether a neighbour has moved since the node was dropped. Taking it back sooner would be a cycle. */
  private readonly configurationChanged: Uint8Array;
  /** One entry of each uncovered edge. Edges covered since the last step's end are still listed. */
  private readonly open: Int32Array;
  private openCount = 0;
  private weight: number;
  private readonly lightest: number;
  private readonly heaviest: number;
  /** The node last taken, which stays out of the queue for a step. */
  private newest = -1;
  private step = 0;
  private penaltyTotal: number;
  private queueLimit = 0;
  private effort = 0;

  /** Writes each better cover to `best`, which must be a cover. */
  constructor({ graph, weights }: CoverGraph, best: Uint8Array, random: Random) {
    const size = weights.length;
    this.offsets = graph.offsets;
    this.targets = graph.targets;
    this.weights = weights;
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
    this.open = new Int32Array(graph.targets.length / 2);
    this.queue = new LossQueue(this.movedAt);
    this.countLosses();
    this.effort += 5000 + 30 * size + 4 * graph.targets.length;
  }

  /** Goes on until the work runs out or the best cover weighs `bound`. */
  run(bound: number, work: Work): void {
    while (this.best > bound && !work.exhausted) {
      this.advance();
      work.spend(this.effort + 10 * this.queue.effort);
      this.effort = 0;
      this.queue.effort = 0;
    }
  }

  private advance(): void {
    const { weights } = this;
    if (this.openCount === 0 && this.weight < this.best) {
      this.incumbent.save(this.cover);
      this.best = this.weight;
    }
    if (this.weight > 0) this.dropLeastMissed();
    this.release();
    while (this.openCount > 0 && this.weight + this.lightest < this.best) {
      const at = this.random.below(this.openCount);
      if (!this.isStillOpen(this.open[at])) {
        this.open[at] = this.open[--this.openCount];
        continue;
      }
      const node = this.endToTake(this.open[at]);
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
    this.effort += 5 * offers;
    this.move(node, 1);
    this.weight += this.weights[node];
  }

  private dropLeastMissed(): void {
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
      this.open[this.openCount++] = entry;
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
    this.effort += 52 + 2.5 * (this.offsets[node + 1] - this.offsets[node]);
  }

  /** Tells the spared end, if the other has been taken since the edge was listed. */
  private isStillOpen(entry: number): boolean {
    const first = this.targets[entry];
    const second = this.targets[this.mirror[entry]];
    if ((this.cover[first] | this.cover[second]) === 0) return true;
    this.configurationChanged[this.cover[first] ? second : first] = 1;
    return false;
  }

  private penalise(): void {
    const { open, targets, mirror, penalties, losses, openCount } = this;
    this.openCount = 0;
    for (let at = 0; at < openCount; at++) {
      const entry = open[at];
      if (!this.isStillOpen(entry)) continue;
      open[this.openCount++] = entry;
      penalties[entry]++;
      penalties[mirror[entry]]++;
      losses[targets[entry]]++;
      losses[targets[mirror[entry]]]++;
    }
    this.effort += 8 * openCount;
    this.penaltyTotal += this.openCount;
    if (this.penaltyTotal > Math.min(2 ** 30, open.length * (2 + losses.length / 2))) this.forget();
  }

  private forget(): void {
    const { penalties } = this;
    let total = 0;
    for (let entry = 0; entry < penalties.length; entry++) {
      penalties[entry] = Math.ceil(penalties[entry] * MEMORY);
      total += penalties[entry];
    }
    this.penaltyTotal = total / 2;
    this.effort += 4 * penalties.length;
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
    this.queueLimit = least * QUEUE_REACH;
    for (let node = 0; node < losses.length; node++) this.offer(node);
    this.effort += 6 * losses.length;
    return this.queue.take(losses, weights, this.queueLimit);
  }
}
