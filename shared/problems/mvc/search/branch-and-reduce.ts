/**
 * Branch and reduce: Akiba and Iwata, "Branch-and-reduce exponential/FPT algorithms in practice: A case
 * study of vertex cover", 2016. Each branch is reduced anew and split into components. Ours bounds it by
 * cutting planes, and has no mirror or packing rules.
 */

import { rowCount } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import { Work } from "../../../support/work.ts";
import { findComponents, nodesOf, smallestFirst } from "../../common/parts.ts";
import { flaggedTotal, sumByLabel, totalOf } from "../../common/subsets.ts";
import { packCliques } from "../bound/clique-cover.ts";
import { lpBound } from "../bound/cutting-planes.ts";
import { type CoverGraph, pieceOf } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import { liftCover } from "../reduce/kernel.ts";
import { reduceFully } from "../reduce/schedule.ts";
import { solveExactly } from "./branch-and-bound.ts";
import type { CoverStage } from "./state.ts";

export const branchAndReduce: CoverStage = {
  name: "branch-and-reduce",
  run(search, tuned, work) {
    const better = new Branching(tuned, work, search.random).branch(search, search.weight);
    if (better) search.best.set(better);
    if (!work.exhausted) search.raiseBound(search.weight);
  },
};

/** Each method gives the lightest cover under `upper`, or null. Once the work runs out it may miss that one. */
class Branching {
  private readonly tuned: CoverParameters;
  private readonly work: Work;
  private readonly random: Random;

  constructor(tuned: CoverParameters, work: Work, random: Random) {
    this.tuned = tuned;
    this.work = work;
    this.random = random;
  }

  /** A cover holds the node of highest degree, or else all of its neighbours. */
  branch(part: CoverGraph, upper: number): Uint8Array | null {
    const { offsets, targets } = part.graph;
    let pivot = 0;
    for (let node = 1; node < part.weights.length; node++) {
      if (offsets[node + 1] - offsets[node] > offsets[pivot + 1] - offsets[pivot]) pivot = node;
    }
    const taken = this.solveWith(part, Int32Array.of(pivot), upper);
    const neighbours = targets.subarray(offsets[pivot], offsets[pivot + 1]);
    return this.solveWith(part, neighbours, taken ? flaggedTotal(taken, part.weights) : upper) ?? taken;
  }

  /** Pays for `chosen` in advance: the reductions take any node that is free. */
  private solveWith({ graph, weights }: CoverGraph, chosen: Int32Array, upper: number): Uint8Array | null {
    if (this.work.exhausted) return null;
    const unpaid = weights.slice();
    for (const node of chosen) unpaid[node] = 0;
    const room = upper - totalOf(chosen, weights);
    const reducer = reduceFully({ graph, weights: unpaid }, this.tuned, this.work);
    const reduction = reducer.kernel(this.work);
    const cover = reducer.relaxed < room && this.solveParts(reduction, room - reduction.offset);
    return cover ? liftCover(reduction, cover, weights.length) : null;
  }

  /** Small components go first, so that the large ones know exactly what is left for them. */
  private solveParts(kernel: CoverGraph, upper: number): Uint8Array | null {
    const { work } = this;
    const components = findComponents(kernel.graph, work);
    const count = rowCount(components.members);
    const bounds = sumByLabel(packCliques(kernel, work).credits, components.labels, count);
    let room = bounds.reduce((left, bound) => left - bound, upper);
    if (room <= 0) return null;
    const cover = new Uint8Array(kernel.weights.length);
    for (const part of smallestFirst(components)) {
      const nodes = nodesOf(components, part);
      const piece = pieceOf(kernel, components, part, work);
      const flags = this.solveConnected(piece, room + bounds[part]);
      if (!flags) return null;
      room -= flaggedTotal(flags, piece.weights) - bounds[part];
      for (let at = 0; at < nodes.length; at++) cover[nodes[at]] = flags[at];
    }
    return cover;
  }

  private solveConnected(part: CoverGraph, upper: number): Uint8Array | null {
    const { tuned, work, random } = this;
    const size = part.weights.length;
    if (size <= tuned.leafNodes) {
      const cover = new Uint8Array(size).fill(1);
      solveExactly(part, cover, work);
      return flaggedTotal(cover, part.weights) < upper ? cover : null;
    }
    const allowance = new Work(Math.min(work.remainingMs, tuned.branchCuttingMsPerNode * size), work);
    return lpBound(part, upper, tuned, allowance, random) < upper ? this.branch(part, upper) : null;
  }
}
