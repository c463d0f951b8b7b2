import { type Adjacency, rowCount } from "../../../graph/adjacency.ts";
import type { Observation } from "../../../nn/observation.ts";

export const SET_FEATURE_COUNT = 10;
/** An element gets messages only from sets whose cost per element is at most this many times its price. */
const MESSAGE_RATE = 2.5;
/** Larger logarithms are rare in training, and would carry the network out of its range. */
const MAX_LOG = 3;

/**
 * Describes a graph whose first nodes are sets, with these costs, and whose other nodes are the
 * uncovered elements. An element's price is the least cost per element among its sets: what the greedy
 * rule would pay for it. Sets and elements fill separate features. Takes over the graph's arrays.
 */
export function observeSets(graph: Adjacency, costs: Float64Array): Observation {
  const { offsets, targets } = graph;
  const nodeCount = rowCount(graph);
  const features = new Float32Array(nodeCount * SET_FEATURE_COUNT);
  const rates = costs.map((cost, set) => cost / (offsets[set + 1] - offsets[set]));
  const bestRate = rates.reduce((least, rate) => Math.min(least, rate));
  const prices = new Float64Array(nodeCount);
  // How many sets offer the element at about its price.
  const rivals = new Float64Array(nodeCount);
  const kept = offsets.slice();
  for (let element = costs.length; element < nodeCount; element++) {
    let end = kept[element];
    let price = Number.POSITIVE_INFINITY;
    for (let entry = offsets[element]; entry < offsets[element + 1]; entry++) {
      price = Math.min(price, rates[targets[entry]]);
    }
    for (let entry = offsets[element]; entry < offsets[element + 1]; entry++) {
      rivals[element] += (price / rates[targets[entry]]) ** 2;
      if (rates[targets[entry]] <= MESSAGE_RATE * price) targets[end++] = targets[entry];
    }
    kept[element + 1] = end;
    prices[element] = price;
    const row = element * SET_FEATURE_COUNT;
    features[row] = cappedLog(price / bestRate);
    features[row + 1] = 2 / rivals[element];
    features[row + 2] = 1 / (offsets[element + 1] - offsets[element]);
    features[row + 3] = cappedLog(rivals[element]) / 2;
  }
  for (let set = 0; set < costs.length; set++) {
    let worth = 0;
    let claim = 0;
    let strongest = 0;
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) {
      const element = targets[entry];
      const share = (prices[element] / rates[set]) ** 2 / rivals[element];
      worth += prices[element];
      claim += share;
      strongest = Math.max(strongest, share);
    }
    const size = offsets[set + 1] - offsets[set];
    const row = set * SET_FEATURE_COUNT;
    features[row + 4] = (2 * bestRate) / rates[set];
    features[row + 5] = (2 * worth) / costs[set];
    features[row + 6] = (4 * claim) / size;
    features[row + 7] = 2 * strongest;
    features[row + 8] = cappedLog(size) / 2;
    features[row + 9] = cappedLog(1 + costs[set]) / 2;
  }
  const neighbours = targets.subarray(0, kept[nodeCount]);
  return { nodeCount, actorCount: costs.length, features, offsets: kept, neighbours, edgeWeights: null };
}

function cappedLog(value: number): number {
  return Math.min(MAX_LOG, Math.log(value));
}
