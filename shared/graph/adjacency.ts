/** Compressed rows: row r lists `targets[offsets[r]]` up to `offsets[r + 1]`. */
export interface Adjacency {
  offsets: Int32Array;
  targets: Int32Array;
}

export interface WeightedAdjacency extends Adjacency {
  weights: Float64Array;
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
