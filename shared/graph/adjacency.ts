import { roundingError } from "../support/sum.ts";

/** Compressed rows: row r lists `targets[offsets[r]]` up to `offsets[r + 1]`. */
export interface Adjacency {
  offsets: Int32Array;
  targets: Int32Array;
}

export interface WeightedAdjacency extends Adjacency {
  weights: Float64Array;
}

/** 0, 1, 2 and so on: every index, or the offsets of rows that hold one entry each. */
export function sequence(length: number): Int32Array<ArrayBuffer> {
  const values = new Int32Array(length);
  for (let index = 0; index < length; index++) values[index] = index;
  return values;
}

/** For a list of all the numbers up to its length, where each one stands in it. */
export function placesIn(order: Int32Array): Int32Array {
  const places = new Int32Array(order.length);
  for (let at = 0; at < order.length; at++) places[order[at]] = at;
  return places;
}

export function rowCount(adjacency: Adjacency): number {
  return adjacency.offsets.length - 1;
}

/** The same entries listed by target, each new row in ascending order. */
export function transpose({ offsets, targets }: Adjacency, targetCount: number): Adjacency {
  const starts = new Int32Array(targetCount + 1);
  for (let entry = 0; entry < targets.length; entry++) starts[targets[entry] + 1]++;
  for (let row = 0; row < targetCount; row++) starts[row + 1] += starts[row];
  const next = starts.slice(0, targetCount);
  const sources = new Int32Array(targets.length);
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) sources[next[targets[entry]]++] = row;
  }
  return { offsets: starts, targets: sources };
}

/**
 * Lists each edge in both of its nodes' rows, without loops. Repeats become one entry, whose weight is
 * their sum. `weights` null means that every edge weighs 1.
 */
export function undirected(
  nodeCount: number,
  sources: Int32Array,
  targets: Int32Array,
  weights: Float64Array | null,
): WeightedAdjacency {
  const { offsets, entries } = incidence(nodeCount, sources, targets);
  const sums = new Float64Array(entries.length);
  const slots = new Int32Array(nodeCount).fill(-1);
  // What rounding took from each sum, which matters where large repeats cancel.
  const lost = new Float64Array(nodeCount);
  let kept = 0;
  for (let node = 0, entry = 0; node < nodeCount; node++) {
    const end = offsets[node + 1];
    const start = kept;
    for (; entry < end; entry++) {
      const edge = entries[entry];
      const other = sources[edge] ^ targets[edge] ^ node;
      if (slots[other] < start) {
        slots[other] = kept;
        entries[kept++] = other;
      }
      const weight = weights ? weights[edge] : 1;
      lost[other] += roundingError(sums[slots[other]], weight);
      sums[slots[other]] += weight;
    }
    for (let slot = start; slot < kept; slot++) {
      sums[slot] += lost[entries[slot]];
      lost[entries[slot]] = 0;
    }
    offsets[node + 1] = kept;
  }
  return { offsets, targets: entries.subarray(0, kept), weights: sums.subarray(0, kept) };
}

/** Each node's edges by number, without loops. */
export function incidence(
  nodeCount: number,
  sources: Int32Array,
  targets: Int32Array,
): { offsets: Int32Array; entries: Int32Array } {
  const offsets = new Int32Array(nodeCount + 1);
  for (let edge = 0; edge < sources.length; edge++) {
    if (sources[edge] === targets[edge]) continue;
    offsets[sources[edge] + 1]++;
    offsets[targets[edge] + 1]++;
  }
  for (let node = 0; node < nodeCount; node++) offsets[node + 1] += offsets[node];
  const next = offsets.slice(0, nodeCount);
  const entries = new Int32Array(offsets[nodeCount]);
  for (let edge = 0; edge < sources.length; edge++) {
    if (sources[edge] === targets[edge]) continue;
    entries[next[sources[edge]]++] = edge;
    entries[next[targets[edge]]++] = edge;
  }
  return { offsets, entries };
}

/** The same rows with each target at most once. */
export function withoutRepeats({ offsets, targets }: Adjacency, targetCount: number): Adjacency {
  const lastRow = new Int32Array(targetCount).fill(-1);
  const starts = new Int32Array(offsets.length);
  const kept = new Int32Array(targets.length);
  let size = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const target = targets[entry];
      if (lastRow[target] !== row) kept[size++] = target;
      lastRow[target] = row;
    }
    starts[row + 1] = size;
  }
  return { offsets: starts, targets: kept.subarray(0, size) };
}

/** For each entry, the same edge's entry in the other node's row. Rows must be in ascending order. */
export function mirrors({ offsets, targets }: Adjacency): Int32Array {
  const next = offsets.slice();
  const mirror = new Int32Array(targets.length);
  for (let entry = 0; entry < targets.length; entry++) mirror[entry] = next[targets[entry]]++;
  return mirror;
}
