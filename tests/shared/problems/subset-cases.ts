import fc from "fast-check";
import { ROUND_TRIP } from "../../../shared/graph/instance-data.ts";
import { PROBLEMS } from "../../../shared/problems/index.ts";
import { runPipeline } from "../../../shared/solve/pipeline.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { Random } from "../../../shared/support/random.ts";

export function inputOf(data, route = ROUND_TRIP) {
  return { data, route, nameItem: (item) => `item ${item}`, nameElement: (element) => `e${element}` };
}

/** Edges are `[u, v]` or `[u, v, weight]`. */
export function graphInput(nodeCount, edges, nodeWeights = null) {
  return inputOf({
    kind: "edges",
    nodeCount,
    sources: Int32Array.from(edges, ([source]) => source),
    targets: Int32Array.from(edges, ([, target]) => target),
    weights: Float64Array.from(edges, ([, , weight = 1]) => weight),
    nodeWeights: nodeWeights && Float64Array.from(nodeWeights),
    directed: false,
  });
}

export function setsInput(elementCount, sets, costs) {
  const offsets = [0];
  for (const set of sets) offsets.push(offsets.at(-1) + set.length);
  const elements = Int32Array.from(sets.flat());
  return inputOf({
    kind: "sets",
    elementCount,
    offsets: Int32Array.from(offsets),
    elements,
    costs: Float64Array.from(costs),
  });
}

export function solve(name, input, options = {}) {
  return runPipeline(PROBLEMS[name], input, {
    method: "classical",
    seed: 0,
    model: null,
    limits: NODE_LIMITS,
    ...options,
  });
}

/** Checks a property of what a seeded generator draws. */
export function forSeeds(numRuns, check) {
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => check(new Random(seed))),
    { seed: 0, numRuns, endOnFailure: true },
  );
}

export function times(count, make) {
  return Array.from({ length: count }, (_, at) => make(at));
}

/** Ways to draw a positive weight. */
export const WEIGHTS = {
  equal: () => 1,
  few: (random) => random.between(1, 3),
  whole: (random) => random.between(1, 100),
  cents: (random) => random.between(1, 999) / 100,
  real: (random) => random.float(),
  spread: (random) => Math.exp(4 * random.normal()),
};

/** Distinct ends, with repeats. */
export function randomEdges(random, nodeCount, edgeCount) {
  return times(nodeCount > 1 ? edgeCount : 0, () => {
    const source = random.below(nodeCount);
    return [source, (source + 1 + random.below(nodeCount - 1)) % nodeCount];
  });
}

/** Every element is in at least two sets, where there are two. */
export function randomSets(random, elementCount, setCount, size) {
  const sets = times(setCount, () => times(random.below(size + 1), () => random.below(elementCount)));
  for (let element = 0; element < elementCount; element++) {
    const first = random.below(setCount);
    sets[first].push(element);
    sets[(first + 1 + random.below(setCount - 1)) % setCount].push(element);
  }
  return sets;
}

export function* subsets(size) {
  for (let mask = 0; mask < 1 << size; mask++)
    yield Int32Array.from(times(size, (at) => at).filter((at) => (mask >> at) & 1));
}
