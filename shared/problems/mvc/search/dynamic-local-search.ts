import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { bitRows, lowestBit, wordsFor } from "../../common/bits.ts";
import { countOf } from "../../common/subsets.ts";

/** The share of nodes that should carry a penalty. */
const PENALISED_SHARE = 0.95;
/** A climb ends after this many swaps in a row. */
const MOST_SWAPS = 8;

/**
 * For dense graphs of equal weights, after Pullan and Hoos. Builds many small spared sets, always from
 * the nodes that have been used least, and so finds those that the degrees hide from the other searches.
 * Writes each better cover to `best`.
 */
export function dynamicLocalSearch(graph: Adjacency, best: Uint8Array, work: Work, random: Random): void {
  const rotation = new DynamicLocalSearch(graph, random);
  work.spend(3000 + 2 * graph.targets.length);
  let most = countOf(best, 0);
  while (!work.exhausted) {
    const spared = rotation.climb();
    if (spared.length > most) {
      most = spared.length;
      best.fill(1);
      for (const node of spared) best[node] = 0;
    }
    work.spend(rotation.effort);
    rotation.effort = 0;
  }
}

class DynamicLocalSearch {
  effort = 0;
  private readonly random: Random;
  private readonly words: number;
  private readonly neighbours: Int32Array;
  private readonly spared: Int32Array;
  private setSize = 0;
  /** As bits: the nodes with no spared neighbour, those with at most one, and those new to this climb. */
  private readonly free: Int32Array;
  private readonly near: Int32Array;
  private readonly unused: Int32Array;
  private readonly penalties: Int32Array;
  /** Penalties given since they last faded. */
  private given = 0;

  constructor(graph: Adjacency, random: Random) {
    const size = rowCount(graph);
    this.random = random;
    this.words = wordsFor(size);
    this.neighbours = bitRows(graph);
    this.spared = new Int32Array(size);
    this.free = new Int32Array(this.words);
    this.near = new Int32Array(this.words);
    this.unused = new Int32Array(this.words);
    this.penalties = new Int32Array(size);
  }

  /** From a random node, adds free nodes or else swaps in near ones. The result lasts until the next climb. */
  climb(): Int32Array {
    const size = this.penalties.length;
    this.unused.fill(-1);
    this.unused[this.words - 1] = -1 >>> (32 * this.words - size);
    this.setSize = 0;
    this.recount();
    for (let node = this.random.below(size); node >= 0; node = this.nextFree()) this.spare(node);
    const spared = this.spared.subarray(0, this.setSize);
    this.penalise(spared);
    return spared;
  }

  /** Swaps until some node is free, or gives -1. */
  private nextFree(): number {
    for (let swaps = 0; ; swaps++) {
      const free = this.leastUsed(this.free);
      const near = free < 0 && swaps < MOST_SWAPS ? this.leastUsed(this.near) : -1;
      if (near < 0) return free;
      this.swapIn(near);
    }
  }

  /** Among the unused of these nodes, or -1. Starting anywhere breaks the ties. */
  private leastUsed(nodes: Int32Array): number {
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
    this.effort += 30 + 1.5 * words + 4 * read;
    return best;
  }

  private spare(node: number): void {
    this.spared[this.setSize++] = node;
    this.unused[node >> 5] ^= 1 << node;
    this.count(node);
  }

  /** The node takes the place of its one spared neighbour. */
  private swapIn(node: number): void {
    const { spared, neighbours } = this;
    const row = node * this.words;
    let at = 0;
    while (((neighbours[row + (spared[at] >> 5)] >>> spared[at]) & 1) === 0) at++;
    spared[at] = node;
    this.unused[node >> 5] ^= 1 << node;
    this.recount();
  }

  private count(node: number): void {
    const { free, near, neighbours, words } = this;
    for (let word = 0; word < words; word++) {
      const apart = ~neighbours[node * words + word];
      near[word] = (near[word] & apart) | free[word];
      free[word] &= apart;
    }
    this.effort += 10 + 1.5 * words;
  }

  private recount(): void {
    const { spared, setSize, neighbours, words } = this;
    for (let word = 0; word < words; word++) {
      let free = -1;
      let near = -1;
      for (let at = 0; at < setSize; at++) {
        const apart = ~neighbours[(Math.imul(spared[at], words) + word) | 0];
        near = (near & apart) | free;
        free &= apart;
      }
      this.free[word] = free;
      this.near[word] = near;
    }
    this.effort += 30 + words * (2 + 0.8 * setSize);
  }

  /** Penalties fade a little faster than they are given. */
  private penalise(spared: Int32Array): void {
    const { penalties } = this;
    for (let at = 0; at < spared.length; at++) penalties[spared[at]]++;
    this.given += spared.length;
    this.effort += 120 + 3 * spared.length;
    if (this.given < PENALISED_SHARE * penalties.length) return;
    this.given -= PENALISED_SHARE * penalties.length;
    for (let node = 0; node < penalties.length; node++) penalties[node] -= +(penalties[node] > 0);
  }
}
