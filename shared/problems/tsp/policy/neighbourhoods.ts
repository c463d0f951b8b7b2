import { type Adjacency, undirected, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { TourInstance } from "../instance.ts";
import { type GreedyPaths, greedyPathsOf } from "./greedy-paths.ts";

const NEIGHBOUR_COUNT = 8;
/** A neighbour's odds fall by a factor of e with each such share of the spacing. */
const SOFTNESS = 0.12;
const BALANCING_ROUNDS = 24;
/** Less likely edges tell the network too little to pay for their messages. */
const LEAST_AFFINITY = 0.03;

/** What stays the same while a tour grows. */
export interface Neighbourhoods {
  /** Each city's nearest, and those to which it is one of the nearest. */
  neighbours: Adjacency;
  /** Each city's likely neighbours in a good tour. */
  likelyEdges: Adjacency;
  /** From 0 to 1 for each likely edge, falling with its cost. A city's affinities add up to about 2. */
  affinities: Float32Array;
  greedyPaths: GreedyPaths;
  /** Each city's mean cost to its nearest, never 0: the unit of its features. */
  spacing: Float64Array;
  meanSpacing: number;
}

export function neighbourhoodsOf(instance: TourInstance): Neighbourhoods {
  const { size } = instance;
  const nearest = instance.nearest(NEIGHBOUR_COUNT);
  const ends: number[] = [];
  const costs: number[] = [];
  const spacing = new Float64Array(size);
  for (let city = 0; city < size; city++) {
    for (let rank = 0; rank < NEIGHBOUR_COUNT; rank++) {
      const other = nearest[city * NEIGHBOUR_COUNT + rank];
      if (other < 0) break;
      const cost = Math.abs(Math.min(instance.cost(city, other), instance.cost(other, city)));
      spacing[city] += cost / NEIGHBOUR_COUNT;
      const row = nearest.subarray(other * NEIGHBOUR_COUNT, (other + 1) * NEIGHBOUR_COUNT);
      if (other < city && row.includes(city)) continue;
      ends.push(city, other);
      costs.push(cost);
    }
  }
  const meanSpacing = spacing.reduce((total, mean) => total + mean / size, 0) || 1;
  for (let city = 0; city < size; city++) spacing[city] += meanSpacing / 20;

  const odds = costs.map((cost, pair) =>
    Math.exp((1 - (2 * cost) / (spacing[ends[2 * pair]] + spacing[ends[2 * pair + 1]])) / SOFTNESS),
  );
  const chances = balance(ends, odds, size);
  const [firsts, seconds] = [0, 1].map((side) =>
    new Int32Array(costs.length).map((_, pair) => ends[2 * pair + side]),
  );
  const neighbours = undirected(size, firsts, seconds, Float64Array.from(chances));
  const { likelyEdges, affinities } = likelyEdgesOf(neighbours);
  return {
    neighbours,
    likelyEdges,
    affinities,
    greedyPaths: greedyPathsOf(likelyEdges, affinities),
    spacing,
    meanSpacing,
  };
}

function likelyEdgesOf({
  offsets,
  targets,
  weights,
}: WeightedAdjacency): Pick<Neighbourhoods, "likelyEdges" | "affinities"> {
  const likelyEdges = { offsets: new Int32Array(offsets.length), targets: new Int32Array(targets.length) };
  const affinities = new Float32Array(targets.length);
  let end = 0;
  for (let city = 0; city + 1 < offsets.length; city++) {
    for (let entry = offsets[city]; entry < offsets[city + 1]; entry++) {
      if (weights[entry] < LEAST_AFFINITY) continue;
      affinities[end] = weights[entry];
      likelyEdges.targets[end++] = targets[entry];
    }
    likelyEdges.offsets[city + 1] = end;
  }
  return { likelyEdges, affinities: affinities.subarray(0, end) };
}

/** Scales each city's odds, in Sinkhorn's manner, until its chances add up to its two tour edges. */
function balance(ends: number[], odds: number[], size: number): Float32Array {
  const scales = new Float64Array(size).fill(0.1);
  const chances = new Float32Array(odds.length);
  const totals = new Float64Array(size);
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    totals.fill(0.01);
    for (let pair = 0; pair < odds.length; pair++) {
      const scaled = odds[pair] * scales[ends[2 * pair]] * scales[ends[2 * pair + 1]];
      chances[pair] = scaled / (1 + scaled);
      totals[ends[2 * pair]] += chances[pair];
      totals[ends[2 * pair + 1]] += chances[pair];
    }
    for (let city = 0; city < size; city++) scales[city] *= 2 / totals[city];
  }
  return chances;
}
