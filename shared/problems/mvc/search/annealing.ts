import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";
import { allEqual, countOf, flaggedTotal } from "../../common/subsets.ts";
import type { CoverGraph } from "../instance.ts";
import { mergeCovers } from "./merge.ts";

/** Temperatures, in units of the mean weight of a spared node. Equal weights can swap for free. */
const HOT_EQUAL = 0.17;
const HOT_WEIGHTED = 0.28;
const COLD = 0.105;
/** The last part of the run, in which the temperature falls to nothing. */
const QUENCH = 0.04;
const SWEEPS_PER_MERGE = 200;

/** Cools once over all of `work`, and merges what it passes into `best`. */
export function annealCover(
  part: CoverGraph,
  best: Uint8Array,
  bound: number,
  work: Work,
  random: Random,
): void {
  const annealer = new CoverAnnealer(part, best);
  const unit = flaggedTotal(best, part.weights, 0) / (countOf(best, 0) || 1);
  const hot = allEqual(part.weights) ? HOT_EQUAL : HOT_WEIGHTED;
  const cooling = work.share(1 - QUENCH);
  const budget = cooling.remainingMs;
  for (let sweeps = 1; !cooling.exhausted; sweeps++) {
    const left = cooling.remainingMs / budget;
    annealer.sweep(unit * (COLD + (hot - COLD) * left) * Math.min(1, left / QUENCH), cooling, random);
    if (sweeps % SWEEPS_PER_MERGE > 0) continue;
    mergeCovers(part, best, annealer.cover, cooling);
    if (flaggedTotal(best, part.weights) <= bound) return;
  }
  annealer.sweep(0, work, random);
  if (annealer.weight < flaggedTotal(best, part.weights)) {
    const earlier = best.slice();
    best.set(annealer.cover);
    mergeCovers(part, best, earlier, work);
  } else mergeCovers(part, best, annealer.cover, work);
}

/** A move spares one node and takes its spared neighbours. */
export class CoverAnnealer {
  readonly cover: Uint8Array;
  weight: number;
  /** What sparing a node would add to the cover's weight; infinite for a node that is spared. */
  readonly changes: Float64Array;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  private effort = 0;

  constructor({ graph, weights }: CoverGraph, start: Uint8Array) {
    this.offsets = graph.offsets;
    this.targets = graph.targets;
    this.weights = weights;
    this.cover = new Uint8Array(weights.length).fill(1);
    this.weight = flaggedTotal(this.cover, weights);
    this.changes = weights.map((weight) => -weight);
    for (let node = 0; node < weights.length; node++) if (!start[node]) this.spare(node);
    this.effort += 2000 + 15 * weights.length;
  }

  sweep(temperature: number, work: Work, random: Random): void {
    const { changes } = this;
    const noise = noiseTable();
    for (let first = 0; first < changes.length; first += NOISE_RUN) {
      const end = Math.min(changes.length, first + NOISE_RUN);
      const shift = noiseOffset(random) - first;
      for (let node = first; node < end; node++) {
        // Free swaps are sometimes declined, or a sweep would carry every vacancy the same way.
        if (changes[node] < temperature * (noise[node + shift] - 0.5)) this.spare(node);
      }
    }
    work.spend(50 + 1.5 * changes.length + this.effort);
    this.effort = 0;
  }

  private spare(node: number): void {
    const { offsets, targets, weights, changes, cover } = this;
    const weight = weights[node];
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      const other = targets[entry];
      if (cover[other]) changes[other] += weight;
      else this.take(other, weight);
    }
    cover[node] = 0;
    changes[node] = Number.POSITIVE_INFINITY;
    this.weight -= weight;
    this.effort += 28 + 2 * (offsets[node + 1] - offsets[node]);
  }

  /** The node's only spared neighbour will be the one of weight `rival` that is pushing it out. */
  private take(node: number, rival: number): void {
    const { offsets, targets, changes } = this;
    const weight = this.weights[node];
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) changes[targets[entry]] -= weight;
    this.cover[node] = 1;
    changes[node] = rival - weight;
    this.weight += weight;
    this.effort += 26 + 1.6 * (offsets[node + 1] - offsets[node]);
  }
}
