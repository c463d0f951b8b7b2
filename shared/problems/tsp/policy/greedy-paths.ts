import { type Adjacency, rowCount, sequence } from "../../../graph/adjacency.ts";
import { Fragments } from "../graph/fragments.ts";
import { ascending } from "../graph/radix-sort.ts";

/** The paths of a greedy-edge construction. They show the network farther than its messages reach. */
export interface GreedyPaths {
  /** Every city, path after path. */
  cities: Int32Array;
  /** How likely the edge into each place is. 0 between paths, and at both ends. */
  strengths: Float32Array;
}

export function greedyPathsOf(likelyEdges: Adjacency, affinities: Float32Array): GreedyPaths {
  const { offsets, targets } = likelyEdges;
  const size = rowCount(likelyEdges);
  const owners = new Int32Array(affinities.length);
  for (let city = 0; city < size; city++) owners.fill(city, offsets[city], offsets[city + 1]);
  const paths = new Fragments({ size, cost: () => 0, eachFixed() {} });
  const weakness = new Float64Array(affinities).map((affinity) => -affinity);
  for (const entry of ascending(weakness, weakness.length)) paths.join(owners[entry], targets[entry]);

  const cities = paths.close(sequence(size));
  const strengths = new Float32Array(size + 1);
  for (let place = 1; place < size; place++) {
    const city = cities[place];
    for (let entry = offsets[city]; entry < offsets[city + 1]; entry++) {
      if (targets[entry] === cities[place - 1]) strengths[place] = Math.sqrt(affinities[entry]);
    }
  }
  return { cities, strengths };
}
