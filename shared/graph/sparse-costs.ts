import type { Work } from "../support/work.ts";
import type { WeightedAdjacency } from "./adjacency.ts";
import type { Costs, Filter, Finder } from "./costs.ts";
import type { EdgeData } from "./instance-data.ts";

/** More than this outgrow a core's cache. */
const CACHED_ARCS = 100_000;
const ENTRY_NS = 6;

/** Only the listed edges exist. Loops are dropped, and of repeated edges the cheapest counts. */
export class SparseCosts implements Costs {
  readonly size: number;
  readonly symmetric: boolean;
  readonly integral: boolean;
  readonly largest: number;
  readonly missingArcs: number;
  readonly costNs: number;
  /** Rows are in ascending order. */
  readonly outgoing: WeightedAdjacency;
  readonly incoming: WeightedAdjacency;

  constructor(data: EdgeData) {
    this.size = data.nodeCount;
    this.outgoing = reversed(arcsByTarget(data));
    this.incoming = data.directed ? reversed(this.outgoing) : this.outgoing;
    const { offsets, targets, weights } = this.outgoing;
    this.symmetric =
      !data.directed ||
      (same(offsets, this.incoming.offsets) &&
        same(targets, this.incoming.targets) &&
        same(weights, this.incoming.weights));
    this.missingArcs = this.size * (this.size - 1) - targets.length;
    this.integral = weights.every(Number.isInteger);
    this.largest = weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 0);
    this.costNs =
      (targets.length > CACHED_ARCS ? 30 : 6) + 4 * Math.log2(2 + targets.length / Math.max(1, this.size));
  }

  cost(from: number, to: number): number {
    const { offsets, targets, weights } = this.outgoing;
    let low = offsets[from];
    let high = offsets[from + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (targets[middle] === to) return weights[middle];
      if (targets[middle] < to) low = middle + 1;
      else high = middle;
    }
    return Infinity;
  }

  finder({ penalties, groups }: Filter, work: Work, incoming: boolean): Finder {
    const { offsets, targets, weights } = incoming ? this.incoming : this.outgoing;
    return (city, group, list) => {
      const degree = offsets[city + 1] - offsets[city];
      // Each city starts elsewhere in its row, which spreads ties over the cities.
      for (let step = 0; step < degree; step++) {
        const entry = offsets[city] + ((city + step) % degree);
        const other = targets[entry];
        if (groups[other] !== group) list.offer(other, weights[entry] + penalties[other]);
      }
      work.spend((degree + 4) * ENTRY_NS);
    };
  }
}

function same(left: Int32Array | Float64Array, right: Int32Array | Float64Array): boolean {
  return left.every((value, index) => value === right[index]);
}

type ArcVisitor = (row: number, target: number, weight: number) => void;

/** Rows from arcs, which `each` must list the same way twice. */
function collect(size: number, each: (visit: ArcVisitor) => void): WeightedAdjacency {
  const offsets = new Int32Array(size + 1);
  each((row) => offsets[row + 1]++);
  for (let row = 0; row < size; row++) offsets[row + 1] += offsets[row];
  const next = offsets.slice();
  const targets = new Int32Array(offsets[size]);
  const weights = new Float64Array(offsets[size]);
  each((row, target, weight) => {
    targets[next[row]] = target;
    weights[next[row]++] = weight;
  });
  return { offsets, targets, weights };
}

function arcsByTarget({ nodeCount, sources, targets, weights, directed }: EdgeData): WeightedAdjacency {
  return collect(nodeCount, (visit) => {
    for (let edge = 0; edge < sources.length; edge++) {
      if (sources[edge] === targets[edge]) continue;
      const weight = weights ? weights[edge] : 1;
      visit(targets[edge], sources[edge], weight);
      if (!directed) visit(sources[edge], targets[edge], weight);
    }
  });
}

/** Each arc turned round, keeping the cheapest of repeats. The new rows come out in ascending order. */
function reversed({ offsets, targets, weights }: WeightedAdjacency): WeightedAdjacency {
  const size = offsets.length - 1;
  const cheapest = new Float64Array(size).fill(Infinity);
  return collect(size, (visit) => {
    for (let row = 0; row < size; row++) {
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        cheapest[targets[entry]] = Math.min(cheapest[targets[entry]], weights[entry]);
      }
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        const target = targets[entry];
        if (cheapest[target] < Infinity) visit(target, row, cheapest[target]);
        cheapest[target] = Infinity;
      }
    }
  });
}
