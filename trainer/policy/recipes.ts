import type { EdgeData, InstanceData } from "../../shared/graph/instance-data.ts";
import type { NetworkSize } from "../../shared/nn/structure2vec.ts";
import type { ProblemName } from "../../shared/problems/index.ts";
import type { Random } from "../../shared/support/random.ts";
import { clusteredCities, drilledCities, roadMatrix, uniformCities } from "./families/cities.ts";
import {
  barabasiAlbert,
  cubicTorus,
  erdosRenyi,
  geometric,
  withEdgeWeights,
  withNodeWeights,
} from "./families/graphs.ts";
import { randomSets } from "./families/sets.ts";

export interface Family {
  /** How often the default mix draws it. 0: only when asked for by name. */
  share: number;
  generate(random: Random, size: number): InstanceData;
}

/** How a problem is trained unless the user says otherwise. */
export interface Recipe extends NetworkSize {
  families: Record<string, Family>;
  /** Of generated instances, in nodes, cities, or sets plus elements. Larger ones of the user's are cut. */
  sizes: [least: number, most: number];
  /** Counted work that the search gets to demonstrate an instance, for each 100 of its size. */
  teacherMs: number;
}

const preferential = (random: Random, size: number): EdgeData => barabasiAlbert(random, size, () => 4);
const uniform = (random: Random, size: number): EdgeData => erdosRenyi(random, Math.min(size, 100), 0.15);

/** Sparse graphs of every texture: leaves and hubs, triangles, or neither. */
function assorted(random: Random, size: number): EdgeData {
  const meanDegree = 2 + 8 * random.float();
  const texture = random.below(3);
  if (texture === 0) return geometric(random, size, meanDegree);
  if (texture === 1) return erdosRenyi(random, size, meanDegree / size);
  return barabasiAlbert(random, size, () => 1 + Math.floor(2 * meanDegree * random.float() ** 3));
}

function unicostSets(random: Random, size: number): InstanceData {
  const setCount = Math.ceil(size / 5);
  return randomSets(random, new Float64Array(setCount).fill(1), size - setCount, random.pick([0.05, 0.1]));
}

/** From many cheap ties to a wide range of costs, and from a few sets an element to dozens. */
function costedSets(random: Random, size: number): InstanceData {
  const elementCount = Math.ceil(size * (0.15 + 0.45 * random.float()));
  const [least, most] = random.pick([
    [1, 3],
    [1, 10],
    [1, 30],
    [1, 100],
    [1, 100],
    [30, 100],
  ]);
  const costs = new Float64Array(Math.max(1, size - elementCount)).map(() => random.between(least, most));
  return randomSets(random, costs, elementCount, Math.min(0.2, (2 * 12 ** random.float()) / elementCount));
}

export const RECIPES: Record<ProblemName, Recipe> = {
  mvc: {
    width: 32,
    rounds: 5,
    sizes: [40, 140],
    teacherMs: 1,
    families: {
      "barabasi-albert": { share: 3, generate: preferential },
      "erdos-renyi": { share: 2, generate: uniform },
      assorted: { share: 2, generate: assorted },
      weighted: {
        share: 2,
        generate(random, size) {
          const least = random.pick([1, 1, 20, 50]);
          const graph = random.pick([preferential, uniform, assorted])(random, size);
          return withNodeWeights(graph, () => random.between(least, 100));
        },
      },
    },
  },
  maxcut: {
    width: 32,
    rounds: 5,
    sizes: [40, 130],
    teacherMs: 1.5,
    families: {
      "barabasi-albert": {
        share: 4,
        generate: (random, size) => withEdgeWeights(preferential(random, size), () => random.float()),
      },
      assorted: { share: 1, generate: assorted },
      signed: {
        share: 1,
        generate: (random, size) => withEdgeWeights(assorted(random, size), () => random.normal()),
      },
      "spin-glass": {
        share: 0,
        generate: (random, size) => withEdgeWeights(cubicTorus(size), () => random.pick([-1, 1])),
      },
    },
  },
  tsp: {
    width: 32,
    rounds: 3,
    sizes: [40, 240],
    teacherMs: 6,
    families: {
      uniform: { share: 5, generate: uniformCities },
      clustered: { share: 4, generate: clusteredCities },
      drilled: { share: 2, generate: drilledCities },
      roads: { share: 1, generate: roadMatrix },
    },
  },
  setcover: {
    width: 32,
    rounds: 5,
    sizes: [150, 400],
    teacherMs: 1.5,
    families: {
      unicost: { share: 1, generate: unicostSets },
      costed: { share: 2, generate: costedSets },
    },
  },
};
