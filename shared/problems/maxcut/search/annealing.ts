/**
 * Simulated annealing: Kirkpatrick, Gelatt and Vecchi, "Optimization by Simulated Annealing", 1983. Ours gives
 * each node a temperature in proportion to its own weights. Under one temperature for all, heavy nodes would
 * freeze while their neighbours are still random.
 */
import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";
import type { CutParameters } from "../parameters.ts";
import { type Component, type CutSearch, type CutStage, offer } from "../state.ts";
import type { Cut } from "../value.ts";

const VISIT_NS = 1.3;
const FLIP_NS = 23;
const ENTRY_NS = 1.7;

export const annealing: CutStage = {
  name: "annealing",
  run: (state, parameters, work) =>
    state.eachOpen(work, (component, share) =>
      annealOnce(component, { parameters, random: state.random }, share),
    ),
};

/** One run from the best cut, which starts hotter the more sweeps it can afford. */
export function annealOnce(component: Component, search: CutSearch, work: Work): void {
  const { leastHeat, sweepsToFullHeat } = search.parameters;
  const annealer = new CutAnnealer(component.graph, search, work);
  annealer.load(component.best.sides, work);
  const sweeps = work.remainingMs / sweepMs(component.graph);
  annealer.cool(Math.min(1, leastHeat + sweeps / sweepsToFullHeat), work);
  offer(component, annealer.cut);
}

/** About what a sweep costs, over a whole run. */
export function sweepMs(graph: WeightedAdjacency): number {
  return (60 + rowCount(graph) * (VISIT_NS + FLIP_NS / 10) + (graph.targets.length * ENTRY_NS) / 10) / 1e6;
}

/** Metropolis sweeps over moves of single nodes. */
export class CutAnnealer {
  private value = 0;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  /** The node's spin over its temperature scale. Moving it gains its spin times its field. */
  private readonly scaledSpins: Float64Array;
  private readonly fields: Float64Array;
  private readonly random: Random;
  private readonly parameters: CutParameters;
  private readonly noise = noiseTable();

  constructor(graph: WeightedAdjacency, { parameters, random }: CutSearch, work: Work) {
    const { offsets, targets, weights } = graph;
    const size = rowCount(graph);
    this.offsets = offsets;
    this.targets = targets;
    this.weights = weights;
    this.random = random;
    this.parameters = parameters;
    this.scaledSpins = new Float64Array(size);
    this.fields = new Float64Array(size);
    for (let node = 0; node < size; node++) {
      let squares = 0;
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        this.fields[node] -= weights[entry];
        squares += weights[entry] * weights[entry];
      }
      this.scaledSpins[node] = -1 / Math.sqrt(squares || 1);
    }
    work.spend(1500 + 12 * size + 2 * targets.length);
  }

  get cut(): Cut {
    const sides = new Uint8Array(this.scaledSpins.length);
    for (let node = 0; node < sides.length; node++) sides[node] = +(this.scaledSpins[node] > 0);
    return { sides, value: this.value };
  }

  load(sides: Uint8Array, work: Work): void {
    let entries = 0;
    for (let node = 0; node < sides.length; node++) {
      if (+(this.scaledSpins[node] > 0) !== sides[node]) entries += this.flip(node);
    }
    work.spend(500 + 20 * sides.length + ENTRY_NS * entries);
  }

  /** Cools over all of `work`, from `heat` of the way up the range, and then takes what gains are left. */
  cool(heat: number, work: Work): void {
    const { hot, cold, quenchShare } = this.parameters;
    const budget = work.remainingMs;
    const range = heat * Math.log(hot / cold);
    while (!work.exhausted) {
      const left = work.remainingMs / budget;
      this.sweep(cold * Math.exp(range * left) * Math.min(1, left / quenchShare), work);
    }
    this.sweep(0, work);
  }

  private sweep(temperature: number, work: Work): void {
    const size = this.scaledSpins.length;
    work.spend(60 + VISIT_NS * size);
    for (let first = 0; first < size; first += NOISE_RUN) {
      const shift = noiseOffset(this.random) - first;
      this.sweepRange(first, Math.min(size, first + NOISE_RUN), -temperature, shift, work);
    }
  }

  private sweepRange(first: number, end: number, scale: number, shift: number, work: Work): void {
    const { scaledSpins, fields, noise } = this;
    let flips = 0;
    let entries = 0;
    for (let node = first; node < end; node++) {
      if (scaledSpins[node] * fields[node] <= scale * noise[node + shift]) continue;
      entries += this.flip(node);
      flips++;
    }
    work.spend(FLIP_NS * flips + ENTRY_NS * entries);
  }

  /** Returns the node's degree. */
  private flip(node: number): number {
    const { targets, weights, fields } = this;
    const scaledSpin = this.scaledSpins[node];
    const spin = 2 * +(scaledSpin > 0) - 1;
    const start = this.offsets[node];
    const end = this.offsets[node + 1];
    const change = -2 * spin;
    this.value += spin * fields[node];
    this.scaledSpins[node] = -scaledSpin;
    for (let entry = start; entry < end; entry++) fields[targets[entry]] += change * weights[entry];
    return end - start;
  }
}
