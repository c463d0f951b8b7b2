import { type Adjacency, rowCount } from "../../graph/adjacency.ts";

export const SET_FEATURE_COUNT = 10;

/**
 * Features of a graph whose first nodes are sets, with these costs, and whose other nodes are the
 * uncovered elements. An element's price is the least cost per element among its sets: what the greedy
 * rule would pay for it. Sets and elements fill separate features.
 */
export function setCoverFeatures(graph: Adjacency, costs: Float64Array): Float32Array {
  const { offsets, targets } = graph;
  const nodeCount = rowCount(graph);
  const features = new Float32Array(nodeCount * SET_FEATURE_COUNT);
  const rates = costs.map((cost, set) => cost / (offsets[set + 1] - offsets[set]));
  const bestRate = rates.reduce((least, rate) => Math.min(least, rate));
  const prices = new Float64Array(nodeCount);
  // How many sets offer the element at about its price.
  const rivals = new Float64Array(nodeCount);
  for (let element = costs.length; element < nodeCount; element++) {
    let price = Number.POSITIVE_INFINITY;
    for (let entry = offsets[element]; entry < offsets[element + 1]; entry++) {
      price = Math.min(price, rates[targets[entry]]);
    }
    for (let entry = offsets[element]; entry < offsets[element + 1]; entry++) {
      rivals[element] += (price / rates[targets[entry]]) ** 2;
    }
    prices[element] = price;
    const row = element * SET_FEATURE_COUNT;
    features[row] = Math.min(4, Math.log(price / bestRate));
    features[row + 1] = 2 / rivals[element];
    features[row + 2] = 1 / (offsets[element + 1] - offsets[element]);
    features[row + 3] = Math.log(rivals[element]) / 2;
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
    features[row + 8] = Math.log(size) / 2;
    features[row + 9] = Math.log1p(costs[set]) / 2;
  }
  return features;
}
