import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { NOISE_RUN, noiseOffset, noiseTable } from "../../common/noise.ts";

/** Temperatures, in units of the field that a node would feel from neighbours on random sides. */
const HOT = 0.52;
const COLD = 0.1;
/** The last part of a run, in which the temperature falls to nothing. */
const QUENCH = 0.08;
const VISIT_NS = 1.3;
const FLIP_NS = 23;
const ENTRY_NS = 1.7;

export interface Cut {
  sides: Uint8Array;
  value: number;
}

/** About what a sweep costs, over a whole run. */
export function sweepMs(graph: WeightedAdjacency): number {
  return (60 + rowCount(graph) * (VISIT_NS + FLIP_NS / 10) + (graph.targets.length * ENTRY_NS) / 10) / 1e6;
}

/**
 * Metropolis sweeps over single moves. Each node's temperature is in proportion to its own weights:
 * under one temperature for all, hubs would freeze before their surroundings could advise them.
 */
export class CutAnnealer {
  private value = 0;
  private readonly offsets: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  /** The node's spin over its temperature scale. Moving it gains its spin times its field. */
  private readonly levers: Float64Array;
  private readonly fields: Float64Array;
  private readonly random: Random;
  private readonly noise = noiseTable();

  constructor(graph: WeightedAdjacency, work: Work, random: Random) {
    const { offsets, targets, weights } = graph;
    const size = rowCount(graph);
    this.offsets = offsets;
    this.targets = targets;
    this.weights = weights;
    this.random = random;
    this.levers = new Float64Array(size);
    this.fields = new Float64Array(size);
    for (let node = 0; node < size; node++) {
      let squares = 0;
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        this.fields[node] -= weights[entry];
        squares += weights[entry] * weights[entry];
      }
      this.levers[node] = -1 / Math.sqrt(squares || 1);
    }
    work.spend(1500 + 12 * size + 2 * targets.length);
  }

  get cut(): Cut {
    const sides = new Uint8Array(this.levers.length);
    for (let node = 0; node < sides.length; node++) sides[node] = +(this.levers[node] > 0);
    return { sides, value: this.value };
  }

  load(sides: Uint8Array, work: Work): void {
    let entries = 0;
    for (let node = 0; node < sides.length; node++) {
      if (+(this.levers[node] > 0) !== sides[node]) entries += this.flip(node);
    }
    work.spend(500 + 20 * sides.length + ENTRY_NS * entries);
  }

  /** Cools over all of `work`, from `heat` of the way up the range, and then takes what gains are left. */
  cool(heat: number, work: Work): void {
    const budget = work.remainingMs;
    const range = heat * Math.log(HOT / COLD);
    while (!work.exhausted) {
      const left = work.remainingMs / budget;
      this.sweep(COLD * Math.exp(range * left) * Math.min(1, left / QUENCH), work);
    }
    this.sweep(0, work);
  }

  private sweep(temperature: number, work: Work): void {
    const size = this.levers.length;
    let effort = 60 + VISIT_NS * size;
    for (let first = 0; first < size; first += NOISE_RUN) {
      const shift = noiseOffset(this.random) - first;
      effort += this.sweepRange(first, Math.min(size, first + NOISE_RUN), -temperature, shift);
    }
    work.spend(effort);
  }

  private sweepRange(first: number, end: number, scale: number, shift: number): number {
    const { levers, fields, noise } = this;
    let flips = 0;
    let entries = 0;
    for (let node = first; node < end; node++) {
      if (levers[node] * fields[node] <= scale * noise[node + shift]) continue;
      entries += this.flip(node);
      flips++;
    }
    return FLIP_NS * flips + ENTRY_NS * entries;
  }

  /** Returns the node's degree. */
  private flip(node: number): number {
    const { targets, weights, fields } = this;
    const lever = this.levers[node];
    const spin = 2 * +(lever > 0) - 1;
    const start = this.offsets[node];
    const end = this.offsets[node + 1];
    const change = -2 * spin;
    this.value += spin * fields[node];
    this.levers[node] = -lever;
    for (let entry = start; entry < end; entry++) fields[targets[entry]] += change * weights[entry];
    return end - start;
  }
}
