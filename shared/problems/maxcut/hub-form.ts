/**
 * A quadratic function of binary variables or spins as a cut with one more node, the hub: Hammer, "Some network
 * flow problems solved with pseudo-Boolean programming", 1965. A variable is 1 where its side is not the hub's.
 */
import type { EdgeData } from "../../graph/instance-data.ts";
import { roundingError, Sum } from "../../support/sum.ts";

/** The function's value is `constant` less `factor` times the cut's weight. The hub is the last node. */
export interface HubForm {
  data: EdgeData;
  constant: number;
  factor: number;
}

/** In `terms`, a loop is a linear term and any other edge a product of two spins. */
export function hubFormOfSpins(terms: EdgeData): HubForm {
  const { nodeCount: hub, sources, targets } = terms;
  const isLinear = (term: number): boolean => sources[term] === targets[term];
  const weights = new Float64Array(sources.length).map(
    (_, term) => (terms.weights?.[term] ?? 1) * (isLinear(term) ? -1 : 1),
  );
  const constant = new Sum();
  for (const weight of weights) constant.add(weight);
  const ends = targets.map((target, term) => (isLinear(term) ? hub : target));
  return {
    data: { ...terms, nodeCount: hub + 1, targets: ends, weights },
    constant: constant.total,
    factor: 2,
  };
}

/**
 * As `hubFormOfSpins`, for variables that are 0 or 1. The cut's value may fall short of the function's, but
 * only away from the minimum or by rounding, so bounds on it hold.
 */
export function hubFormOfBinaries(terms: EdgeData): HubForm {
  const { nodeCount: hub } = terms;
  const count = terms.sources.length;
  const sources = new Int32Array(count + hub).map((_, at) => (at < count ? terms.sources[at] : at - count));
  const targets = new Int32Array(count + hub).fill(hub);
  targets.set(terms.targets);
  const weights = new Float64Array(count + hub);
  // No minimum pays a penalty that outweighs all the negative terms, and a huge one would round them away.
  const cap = 2 * (terms.weights?.reduce((sum, weight) => sum - Math.min(0, weight), 0) ?? 0) || Infinity;
  const lost = new Float64Array(hub);
  const addToHubEdge = (node: number, weight: number): void => {
    lost[node] += roundingError(weights[count + node], weight);
    weights[count + node] += weight;
  };
  for (let term = 0; term < count; term++) {
    weights[term] = Math.min(cap, terms.weights?.[term] ?? 1);
    addToHubEdge(sources[term], -weights[term]);
    addToHubEdge(targets[term], -weights[term]);
  }
  let slack = 0;
  lost.forEach((amount, node) => {
    slack += Math.max(0, roundingError(weights[count + node], amount));
    weights[count + node] += amount;
  });
  return {
    data: { ...terms, nodeCount: hub + 1, sources, targets, weights },
    constant: -slack / 2,
    factor: 0.5,
  };
}
