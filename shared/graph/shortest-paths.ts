/** Dijkstra, "A Note on Two Problems in Connexion with Graphs", 1959, settling one node at a time. */
import FlatQueue from "flatqueue";
import { EdgewiseError } from "../support/errors.ts";
import { enforceLimit, type Limits } from "../support/limits.ts";
import type { WeightedAdjacency } from "./adjacency.ts";
import type { EdgeData, MatrixData } from "./instance-data.ts";
import { SparseCosts } from "./sparse-costs.ts";

/** What a step along an arc costs, with its share of the queue. */
const ARC_MS = 25e-6;

/** The arcs of a network whose nodes may be passed any number of times. */
export function roadsOf(data: EdgeData): SparseCosts {
  const negative = data.weights?.find((weight) => weight < 0);
  if (negative === undefined) return new SparseCosts(data);
  const detail = `With "stops", travel follows shortest paths, so no edge may cost less than 0. One costs ${negative}.`;
  throw new EdgewiseError("invalid", "negative-weight", detail);
}

/** Searches of one network. Each takes time in the nodes that it reaches, not in the whole network. */
export class ShortestPaths {
  /** From the last source. Final for the nodes settled so far, and Infinity for those not reached. */
  readonly distances: Float64Array;
  private readonly arcs: WeightedAdjacency;
  private readonly limits: Limits;
  private readonly parents: Int32Array;
  private readonly reached: Int32Array;
  private reachedCount = 0;
  private arcsScanned = 0;
  private readonly queue = new FlatQueue<number>();

  /** The searches are refused once they have together taken more than the largest budget. */
  constructor(arcs: WeightedAdjacency, limits: Limits) {
    const size = arcs.offsets.length - 1;
    this.arcs = arcs;
    this.limits = limits;
    this.distances = new Float64Array(size).fill(Infinity);
    this.parents = new Int32Array(size);
    this.reached = new Int32Array(size);
  }

  start(source: number): void {
    enforceLimit(this.limits, "budgetMs", this.arcsScanned * ARC_MS);
    for (let slot = 0; slot < this.reachedCount; slot++) this.distances[this.reached[slot]] = Infinity;
    this.distances[source] = 0;
    this.reached[0] = source;
    this.reachedCount = 1;
    this.queue.clear();
    this.queue.push(source, 0);
  }

  /** Returns the nearest node not yet settled, the source first, or -1 if no more can be reached. */
  settle(): number {
    const { distances, queue } = this;
    const { offsets, targets, weights } = this.arcs;
    while (queue.length > 0) {
      const distance = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (distance > distances[node]) continue;
      for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
        const target = targets[arc];
        const through = distance + weights[arc];
        if (through >= distances[target]) continue;
        if (distances[target] === Infinity) this.reached[this.reachedCount++] = target;
        distances[target] = through;
        this.parents[target] = node;
        queue.push(target, through);
      }
      this.arcsScanned += offsets[node + 1] - offsets[node];
      return node;
    }
    return -1;
  }

  /** The cost from each stop to each, Infinity where there is no way. A node may be listed twice. */
  matrix(stops: Int32Array): MatrixData {
    const size = stops.length;
    const costs = new Float64Array(size * size);
    const isStop = new Uint8Array(this.distances.length);
    for (const stop of stops) isStop[stop] = 1;
    const distinct = new Set(stops).size;
    for (let from = 0; from < size; from++) {
      this.start(stops[from]);
      for (let left = distinct, node = 0; left > 0 && node >= 0; left -= isStop[node]) node = this.settle();
      for (let to = 0; to < size; to++) costs[from * size + to] = this.distances[stops[to]];
    }
    return { kind: "matrix", size, costs };
  }

  /** Every node passed on the way through the stops in order. Each must be reachable from the one before. */
  through(stops: ArrayLike<number>): number[] {
    const path = stops.length > 0 ? [stops[0]] : [];
    for (let leg = 1; leg < stops.length; leg++) {
      this.start(stops[leg - 1]);
      for (let node = this.settle(); node !== stops[leg]; node = this.settle()) {
        if (node < 0) throw new Error("A leg of the route has no path.");
      }
      const backwards: number[] = [];
      for (let node = stops[leg]; node !== stops[leg - 1]; node = this.parents[node]) backwards.push(node);
      for (const node of backwards.reverse()) path.push(node);
    }
    return path;
  }
}
