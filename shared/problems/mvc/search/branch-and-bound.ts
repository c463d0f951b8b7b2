/**
 * Bit-parallel branch and bound: San Segundo, Rodríguez-Losada and Jiménez, "An exact bit-parallel algorithm
 * for the maximum clique problem", 2011. Ours seeks an independent set, and its colour classes, which are
 * cliques here, share out the weights as in ../bound/clique-cover.ts.
 */

import { placesIn } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { bitRows, lowestBit, wordsFor } from "../../common/bits.ts";
import { flaggedTotal, valuesAt } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";
import { peelingOrder } from "./peeling.ts";
import type { CoverStage } from "./state.ts";

/** The bit rows take memory in the square of the nodes. */
const MOST_NODES = 3000;

export const branchAndBound: CoverStage = {
  name: "branch-and-bound",
  applies: ({ size }) => size <= MOST_NODES,
  run(search, _tuned, work) {
    if (solveExactly(search, search.best, work)) search.raiseBound(search.weight);
  },
};

/** Writes any better cover to `best`, and says whether the search was complete. */
export function solveExactly(cover: CoverGraph, best: Uint8Array, work: Work): boolean {
  const order = peelingOrder(cover.graph, -1, work);
  work.spend(2000 + 2 * cover.graph.targets.length);
  const rows = bitRows(cover.graph, placesIn(order));
  const search = new BranchAndBound(
    rows,
    valuesAt(cover.weights, order),
    flaggedTotal(best, cover.weights, 0),
    work,
  );
  const complete = search.branch(0, 0, 0);
  if (search.bestSet) best.fill(1);
  for (const bit of search.bestSet ?? []) best[order[bit]] = 0;
  return complete;
}

/** Seeks an independent set that weighs more than `bestWeight`. It branches first on the last nodes. */
export class BranchAndBound {
  bestSet: Int32Array | null = null;
  bestWeight: number;
  private readonly words: number;
  private readonly weights: Float64Array;
  private readonly neighbours: Int32Array;
  /** For each depth, the nodes that may still join the independent set. */
  private readonly candidates: Int32Array;
  private readonly unpacked: Int32Array;
  private readonly joinable: Int32Array;
  private readonly clique: Int32Array;
  private readonly left: Float64Array;
  private readonly path: Int32Array;
  /** A stack of nodes to branch on, each with the most that it and those before it can add. */
  private readonly branches: number[] = [];
  private readonly bounds: number[] = [];
  private readonly work: Work;

  constructor(neighbours: Int32Array, weights: Float64Array, bestWeight: number, work: Work) {
    const size = weights.length;
    const words = wordsFor(size);
    this.words = words;
    this.weights = weights;
    this.path = new Int32Array(size);
    this.neighbours = neighbours;
    this.candidates = new Int32Array((size + 1) * words);
    for (let bit = 0; bit < size; bit++) this.candidates[bit >> 5] |= 1 << bit;
    this.unpacked = new Int32Array(words);
    this.joinable = new Int32Array(words);
    this.clique = new Int32Array(size);
    this.left = new Float64Array(size);
    this.bestWeight = bestWeight;
    this.work = work;
    work.spend(2000 + size * words);
  }

  /** Says whether the search was complete. */
  branch(depth: number, weight: number, base: number): boolean {
    const { words, candidates, neighbours } = this;
    if (weight > this.bestWeight) {
      this.bestWeight = weight;
      this.bestSet = this.path.slice(0, depth);
    }
    const row = depth * words;
    const top = this.packCliques(row, this.bestWeight - weight, base);
    for (let at = top - 1; at >= base && weight + this.bounds[at] > this.bestWeight; at--) {
      if (this.work.exhausted) return false;
      const bit = this.branches[at];
      candidates[row + (bit >> 5)] &= ~(1 << bit);
      for (let word = 0; word < words; word++) {
        candidates[row + words + word] = candidates[row + word] & ~neighbours[bit * words + word];
      }
      this.path[depth] = bit;
      if (!this.branch(depth + 1, weight + this.weights[bit], at)) return false;
    }
    return true;
  }

  /** The set holds at most one node of a clique. Nodes packed within `room` need no branch of their own. */
  private packCliques(row: number, room: number, base: number): number {
    const { words, unpacked, joinable, neighbours, clique, left } = this;
    let members = 0;
    for (let word = 0; word < words; word++) {
      unpacked[word] = this.candidates[row + word];
      for (let rest = unpacked[word]; rest !== 0; rest &= rest - 1) {
        const bit = 32 * word + lowestBit(rest);
        left[bit] = this.weights[bit];
      }
    }
    let top = base;
    let total = 0;
    for (let first = 0; first < words; ) {
      if (unpacked[first] === 0) {
        first++;
        continue;
      }
      for (let word = first; word < words; word++) joinable[word] = unpacked[word];
      let size = 0;
      let amount = Number.POSITIVE_INFINITY;
      for (let word = first; word < words; word++) {
        while (joinable[word] !== 0) {
          const bit = 32 * word + lowestBit(joinable[word]);
          clique[size++] = bit;
          if (left[bit] < amount) amount = left[bit];
          for (let later = word; later < words; later++) joinable[later] &= neighbours[bit * words + later];
        }
      }
      total += amount;
      members += size;
      for (let at = 0; at < size; at++) {
        const bit = clique[at];
        left[bit] -= amount;
        if (left[bit] > 0) continue;
        unpacked[bit >> 5] &= ~(1 << bit);
        if (total <= room) continue;
        this.branches[top] = bit;
        this.bounds[top++] = total;
      }
    }
    this.work.spend(70 + members * (13 + 1.6 * words));
    return top;
  }
}
