import type { Adjacency } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { countOf } from "../common/subsets.ts";

/** The share of nodes that should carry a penalty. */
const PENALISED_SHARE = 0.9;
/** Added to the count of a node that may not be spared now. */
const BARRED = 1 << 20;
/** A penalty counts in steps of this, and the rest is random, to break ties. */
const STEP = 256;
const PENALTY_BITS = 28;

/**
 * For dense graphs of equal weights, after Pullan and Hoos. Builds many small spared sets, always from
 * the nodes that have been used least, and so finds those that the degrees hide from the other searches.
 * Writes each better cover to `best`.
 */
export function rotateSpared(graph: Adjacency, best: Uint8Array, work: Work, random: Random): void {
  const rotation = new Rotation(graph, random);
  let most = countOf(best, 0);
  while (!work.exhausted) {
    rotation.climb();
    if (rotation.spared.length > most) {
      most = rotation.spared.length;
      best.fill(1);
      for (const node of rotation.spared) best[node] = 0;
    }
    rotation.restart();
    work.spend(rotation.effort);
    rotation.effort = 0;
  }
}

class Rotation {
  effort = 0;
  readonly spared: number[] = [];
  private readonly graph: Adjacency;
  private readonly random: Random;
  /** Each node's spared neighbours, and the exclusive or of their numbers. */
  private readonly counts: Int32Array;
  private readonly blockers: Int32Array;
  private readonly penalties: Int32Array;
  /** The nodes with at most one spared neighbour, among others that no longer qualify. */
  private readonly near: Int32Array;
  private readonly listed: Uint8Array;
  private nearCount = 0;
  /** Penalties given since they last faded. */
  private given = 0;

  constructor(graph: Adjacency, random: Random) {
    const size = graph.offsets.length - 1;
    this.graph = graph;
    this.random = random;
    this.counts = new Int32Array(size);
    this.blockers = new Int32Array(size);
    this.penalties = new Int32Array(size);
    this.near = new Int32Array(size);
    this.listed = new Uint8Array(size);
    this.reset(random.below(size));
  }

  /** Adds nodes, or else swaps in ones not yet used, for as many swaps as the set has nodes. */
  climb(): void {
    const { spared, counts } = this;
    for (let swaps = 0; ; swaps++) {
      const node = this.leastUsed();
      if (node < 0 || (counts[node] === 1 && swaps > spared.length)) return;
      if (counts[node] === 0) swaps = 0;
      else this.evict(this.blockers[node]);
      this.spare(node);
    }
  }

  /** Penalises the set, and starts another. Penalties fade a little faster than they are given. */
  restart(): void {
    const { penalties, spared, random } = this;
    for (const node of spared) {
      penalties[node] =
        Math.min((penalties[node] & -STEP) + STEP, (1 << PENALTY_BITS) - STEP) + random.below(STEP);
    }
    this.given += spared.length;
    if (this.given >= PENALISED_SHARE * penalties.length) {
      this.given -= PENALISED_SHARE * penalties.length;
      for (let node = 0; node < penalties.length; node++)
        penalties[node] -= STEP * +(penalties[node] >= STEP);
    }
    this.reset(random.below(penalties.length));
  }

  private reset(first: number): void {
    this.counts.fill(0);
    this.blockers.fill(0);
    this.listed.fill(1);
    for (let node = 0; node < this.near.length; node++) this.near[node] = node;
    this.nearCount = this.near.length;
    this.spared.length = 0;
    this.effort += 200 + 3 * this.near.length;
    this.spare(first);
  }

  private leastUsed(): number {
    const { near, counts, penalties, listed } = this;
    const { nearCount } = this;
    let best = -1;
    let least = 2 << PENALTY_BITS;
    let kept = 0;
    for (let at = 0; at < nearCount; at++) {
      const node = near[at];
      const stays = +(counts[node] < 2);
      listed[node] = stays;
      near[kept] = node;
      kept += stays;
      const rank = (Math.min(counts[node], 2) << PENALTY_BITS) | penalties[node];
      if (rank >= least) continue;
      least = rank;
      best = node;
    }
    this.effort += 60 + 3 * nearCount;
    this.nearCount = kept;
    return best;
  }

  private spare(node: number): void {
    const { offsets, targets } = this.graph;
    const { counts, blockers } = this;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      counts[targets[entry]]++;
      blockers[targets[entry]] ^= node;
    }
    counts[node] += BARRED;
    this.spared.push(node);
    this.effort += 30 + 2.3 * (offsets[node + 1] - offsets[node]);
  }

  private evict(node: number): void {
    const { offsets, targets } = this.graph;
    const { counts, blockers, listed } = this;
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      const other = targets[entry];
      blockers[other] ^= node;
      if (--counts[other] > 1 || listed[other]) continue;
      listed[other] = 1;
      this.near[this.nearCount++] = other;
    }
    this.spared.splice(this.spared.indexOf(node), 1);
    this.effort += 90 + 3.2 * (offsets[node + 1] - offsets[node]);
  }
}
