/**
 * Simulated annealing: Kirkpatrick, Gelatt and Vecchi, "Optimization by Simulated Annealing", 1983. Ours gives
 * each node a temperature in proportion to its own weights. Under one temperature for all, heavy nodes would
 * freeze while their neighbours are still random.
 */
import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";
import type { CutSearch } from "../state.ts";
import { ENTRY_NS, MovingCut } from "./moving-cut.ts";

const VISIT_NS = 1.3;
const FLIP_NS = 23;

/** About what a sweep costs, over a whole run. */
export function sweepMs(graph: WeightedAdjacency): number {
  return (60 + rowCount(graph) * (VISIT_NS + FLIP_NS / 10) + (graph.targets.length * ENTRY_NS) / 10) / 1e6;
}

/** Metropolis sweeps over moves of single nodes. */
export class CutAnnealer extends MovingCut {
  private readonly noise = noiseTable();

  constructor(graph: WeightedAdjacency, search: CutSearch, work: Work) {
    super(graph, search, work);
    const { offsets, weights } = graph;
    for (let node = 0; node < this.spins.length; node++) {
      let squares = 0;
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        squares += weights[entry] * weights[entry];
      }
      this.spins[node] /= Math.sqrt(squares || 1);
    }
    work.spend(4 * this.spins.length + weights.length);
  }

  cool(heat: number, work: Work): void {
    const { hot, cold, quenchShare } = this.search.parameters;
    const budget = work.remainingMs;
    const range = heat * Math.log(hot / cold);
    while (!work.exhausted) {
      const left = work.remainingMs / budget;
      this.sweep(cold * Math.exp(range * left) * Math.min(1, left / quenchShare), work);
    }
    this.sweep(0, work);
  }

  private sweep(temperature: number, work: Work): void {
    const size = this.spins.length;
    work.spend(60 + VISIT_NS * size);
    for (let first = 0; first < size; first += NOISE_RUN) {
      const shift = noiseOffset(this.search.random) - first;
      this.sweepRange(first, Math.min(size, first + NOISE_RUN), -temperature, shift, work);
    }
  }

  private sweepRange(first: number, end: number, scale: number, shift: number, work: Work): void {
    const { spins, fields, noise } = this;
    let flips = 0;
    let entries = 0;
    for (let node = first; node < end; node++) {
      if (spins[node] * fields[node] <= scale * noise[node + shift]) continue;
      entries += this.flip(node);
      flips++;
    }
    work.spend(FLIP_NS * flips + ENTRY_NS * entries);
  }
}
