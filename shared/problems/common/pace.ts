import { type Adjacency, rowCount } from "../../graph/adjacency.ts";

/** The charges in these solvers were measured on instances of up to this many items, which fit in cache. */
const CACHED_ITEMS = 10_000;
const SLOWDOWN_PER_DOUBLING = 0.22;
const SAMPLED_ROWS = 200;
/** The share of the slowdown that even a graph numbered in order suffers. */
const LEAST_SCATTER = 0.35;

/**
 * How much cache misses raise each charge on an instance of this size. `scatter` is the share of its reads
 * that land far from the last.
 */
export function slowdownBySize(items: number, scatter = 1): number {
  return 1 + scatter * SLOWDOWN_PER_DOUBLING * Math.log2(Math.max(1, items / CACHED_ITEMS));
}

/** The same for a graph, which misses less where neighbours have nearby numbers, as in a grid. */
export function slowdownOf(graph: Adjacency): number {
  const size = rowCount(graph);
  if (size <= CACHED_ITEMS) return 1;
  const { offsets, targets } = graph;
  let read = 1;
  let far = 0;
  for (let sample = 0; sample < SAMPLED_ROWS; sample++) {
    const node = Math.floor(((sample + 0.5) * size) / SAMPLED_ROWS);
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++, read++) {
      far += +(Math.abs(targets[entry] - node) > CACHED_ITEMS / 4);
    }
  }
  return slowdownBySize(size, Math.max(LEAST_SCATTER, far / read));
}
