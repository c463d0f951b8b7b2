import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { CutSearch } from "../state.ts";
import type { Cut } from "../value.ts";

export const ENTRY_NS = 1.7;

/** A cut that a local search changes one node at a time. Moving a node gains its spin times its field. */
export abstract class MovingCut {
  protected value = 0;
  protected readonly offsets: Int32Array;
  protected readonly targets: Int32Array;
  protected readonly weights: Float64Array;
  /** Only the sign is the spin. A search may keep a scale for each node in the magnitude. */
  protected readonly spins: Float64Array;
  protected readonly fields: Float64Array;
  protected readonly search: CutSearch;

  constructor(graph: WeightedAdjacency, search: CutSearch, work: Work) {
    const { offsets, targets, weights } = graph;
    const size = rowCount(graph);
    this.offsets = offsets;
    this.targets = targets;
    this.weights = weights;
    this.search = search;
    this.spins = new Float64Array(size).fill(-1);
    this.fields = new Float64Array(size);
    for (let node = 0; node < size; node++) {
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) this.fields[node] -= weights[entry];
    }
    work.spend(1500 + 8 * size + targets.length);
  }

  /** Searches for all of `work`, ever more greedily. `heat`, from 0 to 1, is how freely it moves at first. */
  abstract cool(heat: number, work: Work): void;

  get cut(): Cut {
    const sides = new Uint8Array(this.spins.length);
    for (let node = 0; node < sides.length; node++) sides[node] = +(this.spins[node] > 0);
    return { sides, value: this.value };
  }

  load(sides: Uint8Array, work: Work): void {
    let entries = 0;
    for (let node = 0; node < sides.length; node++) {
      if (+(this.spins[node] > 0) !== sides[node]) entries += this.flip(node);
    }
    work.spend(500 + 20 * sides.length + ENTRY_NS * entries);
  }

  /** Returns the node's degree. */
  protected flip(node: number): number {
    const { targets, weights, fields } = this;
    const scaled = this.spins[node];
    const spin = 2 * +(scaled > 0) - 1;
    const start = this.offsets[node];
    const end = this.offsets[node + 1];
    const change = -2 * spin;
    this.value += spin * fields[node];
    this.spins[node] = -scaled;
    let entry = start;
    // Four entries a turn, with sums that are declared to fit 32 bits, take half the time on long rows.
    for (; entry + 3 < end; entry = (entry + 4) | 0) {
      fields[targets[entry]] += change * weights[entry];
      fields[targets[(entry + 1) | 0]] += change * weights[(entry + 1) | 0];
      fields[targets[(entry + 2) | 0]] += change * weights[(entry + 2) | 0];
      fields[targets[(entry + 3) | 0]] += change * weights[(entry + 3) | 0];
    }
    for (; entry < end; entry++) fields[targets[entry]] += change * weights[entry];
    return end - start;
  }
}
