/**
 * DLS-MC: Pullan and Hoos, "Dynamic Local Search for the Maximum Clique Problem", 2006. Ours seeks an
 * independent set on bit rows, restarts from a random node after each climb, and needs no penalty delay:
 * penalties fade at the rate that keeps a given part of the nodes penalised.
 */

import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { bitRows, lowestBit, wordsFor } from "../../common/bits.ts";
import type { CoverParameters } from "../parameters.ts";
import type { CoverStage } from "./state.ts";

/** The bit rows take memory in the square of the nodes. */
const MOST_NODES = 10_000;

/** Builds many small sets from the least used nodes, and so finds those that their degrees hide. */
export const dynamicLocalSearch: CoverStage = {
  name: "dls-mc",
  applies: ({ equalWeights, size }) => equalWeights && size <= MOST_NODES,
  run({ graph, best, setSize, random }, tuned, work) {
    const search = new DynamicLocalSearch(graph, tuned, random);
    work.spend(3000 + 2 * graph.targets.length);
    for (let most = setSize; !work.exhausted; ) {
      const set = search.climb(work);
      if (set.length <= most) continue;
      most = set.length;
      best.fill(1);
      for (const node of set) best[node] = 0;
    }
  },
};

class DynamicLocalSearch {
  private climbNs = 0;
  private readonly tuned: CoverParameters;
  private readonly random: Random;
  private readonly words: number;
  private readonly neighbours: Int32Array;
  private readonly set: Int32Array;
  private setSize = 0;
  /** As bits: the nodes with no neighbour in the set, those with at most one, and those new to this climb. */
  private readonly free: Int32Array;
  private readonly level: Int32Array;
  private readonly unused: Int32Array;
  private readonly penalties: Int32Array;
  /** Penalties given since they last faded. */
  private given = 0;

  constructor(graph: Adjacency, tuned: CoverParameters, random: Random) {
    const size = rowCount(graph);
    this.tuned = tuned;
    this.random = random;
    this.words = wordsFor(size);
    this.neighbours = bitRows(graph);
    this.set = new Int32Array(size);
    this.free = new Int32Array(this.words);
    this.level = new Int32Array(this.words);
    this.unused = new Int32Array(this.words);
    this.penalties = new Int32Array(size);
  }

  /** From a random node, adds free nodes or else swaps in those of the level set. The result lasts until the next climb. */
  climb(work: Work): Int32Array {
    this.climbNs = 0;
    const size = this.penalties.length;
    this.unused.fill(-1);
    this.unused[this.words - 1] = -1 >>> (32 * this.words - size);
    this.setSize = 0;
    this.recount();
    for (let node = this.random.below(size); node >= 0; node = this.nextFree()) this.insert(node);
    const set = this.set.subarray(0, this.setSize);
    this.penalise(set);
    work.spend(this.climbNs);
    return set;
  }

  /** Swaps until some node is free, or gives -1. */
  private nextFree(): number {
    for (let swaps = 0; ; swaps++) {
      const free = this.leastPenalised(this.free);
      const level = free < 0 && swaps < this.tuned.dlsSwaps ? this.leastPenalised(this.level) : -1;
      if (level < 0) return free;
      this.swapIn(level);
    }
  }

  /** Among the unused of these nodes, or -1. Starting anywhere breaks the ties. */
  private leastPenalised(nodes: Int32Array): number {
    const { words, unused, penalties } = this;
    let best = -1;
    let least = 2 ** 30;
    let read = 0;
    for (let left = words, word = this.random.below(words); left > 0 && least > 0; left--) {
      for (let rest = nodes[word] & unused[word]; rest !== 0; rest &= rest - 1, read++) {
        const node = 32 * word + lowestBit(rest);
        if (penalties[node] >= least) continue;
        least = penalties[node];
        best = node;
      }
      if (++word === words) word = 0;
    }
    this.climbNs += 30 + 1.5 * words + 4 * read;
    return best;
  }

  private insert(node: number): void {
    this.set[this.setSize++] = node;
    this.unused[node >> 5] ^= 1 << node;
    this.count(node);
  }

  /** The node takes the place of its one neighbour in the set. */
  private swapIn(node: number): void {
    const { set, neighbours } = this;
    const row = node * this.words;
    let at = 0;
    while (((neighbours[row + (set[at] >> 5)] >>> set[at]) & 1) === 0) at++;
    set[at] = node;
    this.unused[node >> 5] ^= 1 << node;
    this.recount();
  }

  private count(node: number): void {
    const { free, level, neighbours, words } = this;
    for (let word = 0; word < words; word++) {
      const apart = ~neighbours[node * words + word];
      level[word] = (level[word] & apart) | free[word];
      free[word] &= apart;
    }
    this.climbNs += 10 + 1.5 * words;
  }

  private recount(): void {
    const { set, setSize, neighbours, words } = this;
    for (let word = 0; word < words; word++) {
      let free = -1;
      let level = -1;
      for (let at = 0; at < setSize; at++) {
        const apart = ~neighbours[(Math.imul(set[at], words) + word) | 0];
        level = (level & apart) | free;
        free &= apart;
      }
      this.free[word] = free;
      this.level[word] = level;
    }
    this.climbNs += 30 + words * (2 + 0.8 * setSize);
  }

  /** Penalties fade a little faster than they are given. */
  private penalise(set: Int32Array): void {
    const { penalties } = this;
    for (let at = 0; at < set.length; at++) penalties[set[at]]++;
    this.given += set.length;
    this.climbNs += 120 + 3 * set.length;
    if (this.given < this.tuned.dlsPenalised * penalties.length) return;
    this.given -= this.tuned.dlsPenalised * penalties.length;
    for (let node = 0; node < penalties.length; node++) penalties[node] -= +(penalties[node] > 0);
  }
}
