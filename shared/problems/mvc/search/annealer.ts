/**
 * Simulated annealing: Kirkpatrick, Gelatt and Vecchi, "Optimization by Simulated Annealing", 1983. Ours
 * sweeps the nodes in order, keeps the set independent at every step, and merges the covers that it passes
 * into the best one.
 */

import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";
import { countOf, flaggedTotal, meanOf } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";
import type { CoverParameters } from "../parameters.ts";
import { mergeCovers } from "./merge.ts";

export interface Cooling {
  /** Temperatures, in units of weight. */
  hot: number;
  cold: number;
  /** The end of the run, in which it cools from `cold` to nothing. */
  quench: number;
  mergeShare: number;
  /** The run ends once the independent set weighs this much. */
  enough?: number;
}

/** The mean weight in the independent set, to which temperatures are relative. */
export function temperatureUnit({ weights }: CoverGraph, cover: Uint8Array): number {
  return flaggedTotal(cover, weights, 0) / countOf(cover, 0) || meanOf(weights);
}

/** Two sets in a dense graph differ in one connected piece, so merging them gains nothing. */
export function denseCooling(unit: number, tuned: CoverParameters): Cooling {
  return { hot: unit * tuned.hotDense, cold: unit * tuned.coldDense, quench: tuned.quench, mergeShare: 0 };
}

/** Cools once over all of `work`, and improves `best`. Returns at how many merges each node was in the set. */
export function anneal(
  part: CoverGraph,
  best: Uint8Array,
  { hot, cold, quench, mergeShare, enough = Number.POSITIVE_INFINITY }: Cooling,
  work: Work,
  random: Random,
): Int32Array {
  const annealer = new CoverAnnealer(part, best, work);
  const { cover } = annealer;
  const visits = new Int32Array(cover.length);
  const budgetMs = work.remainingMs;
  let mergingMs = 0;
  let reserveMs = 0;
  // Work for one more merge is kept back for the end.
  while (work.remainingMs > reserveMs && annealer.bestWeight < enough) {
    const left = (work.remainingMs - reserveMs) / budgetMs;
    annealer.sweep((cold + (hot - cold) * left) * Math.min(1, left / quench), work, random);
    if (mergingMs >= mergeShare * work.usedMs) continue;
    const { usedMs } = work;
    annealer.merge(part, work);
    for (let node = 0; node < cover.length; node++) visits[node] += 1 - cover[node];
    mergingMs += work.usedMs - usedMs;
    reserveMs = 1.5 * (work.usedMs - usedMs);
  }
  annealer.sweep(0, work, random);
  annealer.merge(part, work);
  return visits;
}

/** A move puts one node in the independent set, and pushes its neighbours out into the cover. */
export class CoverAnnealer {
  readonly cover: Uint8Array;
  /** What a node's move would add to the cover's weight; infinite for a node of the set. */
  readonly changes: Float64Array;
  /** The weights of the independent sets of `cover` and of `best`. */
  weight = 0;
  bestWeight: number;
  private readonly best: Uint8Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  /** The moves in the present run of nodes, which are charged together. */
  private movesNs = 0;

  constructor({ graph, weights }: CoverGraph, best: Uint8Array, work: Work) {
    this.offsets = graph.offsets;
    this.targets = graph.targets;
    this.weights = weights;
    this.best = best;
    this.cover = new Uint8Array(weights.length).fill(1);
    this.changes = weights.map((weight) => -weight);
    for (let node = 0; node < weights.length; node++) if (!best[node]) this.insert(node);
    this.bestWeight = this.weight;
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
        if (changes[node] >= temperature * (noise[node + shift] - 0.5)) continue;
        this.insert(node);
        // A small graph's best sets last for only a few moves. A large one is left to the merges.
        if (this.weight <= this.bestWeight || changes.length > NOISE_RUN) continue;
        this.bestWeight = this.weight;
        this.best.set(this.cover);
      }
      work.spend(50 + 1.5 * (end - first) + this.movesNs);
    }
  }

  merge(part: CoverGraph, work: Work): void {
    mergeCovers(part, this.best, this.cover, work);
    this.bestWeight = flaggedTotal(this.best, this.weights, 0);
    work.spend(3 * this.best.length);
  }

  private insert(node: number): void {
    const { offsets, targets, weights, changes, cover } = this;
    const weight = weights[node];
    const end = offsets[node + 1];
    for (let entry = offsets[node]; entry < end; entry++) {
      const other = targets[entry];
      if (cover[other]) changes[other] += weight;
      else this.pushOut(other, weight);
    }
    cover[node] = 0;
    changes[node] = Number.POSITIVE_INFINITY;
    this.weight += weight;
    this.movesNs += 28 + 2 * (end - offsets[node]);
  }

  /** The node's only neighbour in the set will be the one of weight `rival` that is pushing it out. */
  private pushOut(node: number, rival: number): void {
    const { offsets, targets, changes } = this;
    const weight = this.weights[node];
    const end = offsets[node + 1];
    for (let entry = offsets[node]; entry < end; entry++) changes[targets[entry]] -= weight;
    this.cover[node] = 1;
    changes[node] = rival - weight;
    this.weight -= weight;
    this.movesNs += 26 + 1.6 * (end - offsets[node]);
  }
}
