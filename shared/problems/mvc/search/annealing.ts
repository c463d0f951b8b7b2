/**
 * Simulated annealing: Kirkpatrick, Gelatt and Vecchi, "Optimization by Simulated Annealing", 1983. Ours
 * sweeps the nodes in order, and keeps the set independent at every step.
 */

import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";
import { flaggedTotal, meanOf } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";
import { mergeCovers } from "./merge.ts";
import type { CoverStage } from "./state.ts";

/** Cools once over all of its work, and merges the covers that it passes into the best. */
export const annealing: CoverStage = {
  name: "annealing",
  run(search, tuned, work) {
    const { best, weights, random } = search;
    const annealer = new CoverAnnealer(search, best, work);
    const unit = flaggedTotal(best, weights, 0) / search.setSize || meanOf(weights);
    const hot = search.equalWeights ? tuned.hotEqual : tuned.hotWeighted;
    const cooling = work.share(1 - tuned.quench);
    const budget = cooling.remainingMs;
    for (let sweeps = 1; !cooling.exhausted; sweeps++) {
      const left = cooling.remainingMs / budget;
      const temperature = (tuned.cold + (hot - tuned.cold) * left) * Math.min(1, left / tuned.quench);
      annealer.sweep(unit * temperature, cooling, random);
      if (sweeps % tuned.sweepsPerMerge >= 1) continue;
      mergeCovers(search, best, annealer.cover, cooling);
      if (search.closed) return;
    }
    annealer.sweep(0, work, random);
    mergeCovers(search, best, annealer.cover, work);
  },
};

/** A move puts one node in the independent set, and pushes its neighbours out into the cover. */
export class CoverAnnealer {
  readonly cover: Uint8Array;
  /** What a node's move would add to the cover's weight; infinite for a node of the set. */
  readonly changes: Float64Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  /** The moves of the present run of nodes, which are charged together. */
  private movesNs = 0;

  constructor({ graph, weights }: CoverGraph, start: Uint8Array, work: Work) {
    this.offsets = graph.offsets;
    this.targets = graph.targets;
    this.weights = weights;
    this.cover = new Uint8Array(weights.length).fill(1);
    this.changes = weights.map((weight) => -weight);
    for (let node = 0; node < weights.length; node++) if (!start[node]) this.insert(node);
    work.spend(2000 + 15 * weights.length + this.movesNs);
  }

  sweep(temperature: number, work: Work, random: Random): void {
    const { changes } = this;
    const noise = noiseTable();
    for (let first = 0; first < changes.length; first += NOISE_RUN) {
      const end = Math.min(changes.length, first + NOISE_RUN);
      const shift = noiseOffset(random) - first;
      this.movesNs = 0;
      for (let node = first; node < end; node++) {
        // Free swaps are sometimes declined, or a sweep would carry every vacancy the same way.
        if (changes[node] < temperature * (noise[node + shift] - 0.5)) this.insert(node);
      }
      work.spend(50 + 1.5 * (end - first) + this.movesNs);
    }
  }

  private insert(node: number): void {
    const { offsets, targets, weights, changes, cover } = this;
    const weight = weights[node];
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      const other = targets[entry];
      if (cover[other]) changes[other] += weight;
      else this.pushOut(other, weight);
    }
    cover[node] = 0;
    changes[node] = Number.POSITIVE_INFINITY;
    this.movesNs += 28 + 2 * (offsets[node + 1] - offsets[node]);
  }

  /** The node's only neighbour in the set will be the one of weight `rival` that is pushing it out. */
  private pushOut(node: number, rival: number): void {
    const { offsets, targets, changes } = this;
    const weight = this.weights[node];
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) changes[targets[entry]] -= weight;
    this.cover[node] = 1;
    changes[node] = rival - weight;
    this.movesNs += 26 + 1.6 * (offsets[node + 1] - offsets[node]);
  }
}
