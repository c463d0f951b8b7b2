import type { InstanceData } from "../../shared/graph/instance-data.ts";
import type { PolicyProblemName } from "../../shared/problems/index.ts";
import { Random } from "../../shared/support/random.ts";
import { drawExample, generatedSource } from "./source.ts";

export interface GenerateOptions {
  problem: PolicyProblemName;
  family?: string;
  sizes?: [number, number];
  count: number;
  seed: number;
}

/** Random instances as the JSON bodies of requests. */
export function* generateBodies({ problem, family, sizes, count, seed }: GenerateOptions): Generator<object> {
  const source = generatedSource(problem, family, sizes);
  // Apart from the trainer's own seeds, so that an evaluation does not meet its validation instances.
  const random = new Random(-1 - seed);
  for (let made = 0; made < count; made++) yield bodyOf(drawExample(source, random).data);
}

/** Numbers the items from 0, and drops what no generator makes: a metric, directions, isolated nodes. */
export function bodyOf(data: InstanceData): object {
  switch (data.kind) {
    case "edges": {
      const { sources, targets, weights, nodeWeights } = data;
      const edges = Array.from(sources, (source, at) => [
        source,
        targets[at],
        ...(weights ? [weights[at]] : []),
      ]);
      return nodeWeights
        ? { edges, nodes: Array.from(nodeWeights, (weight, id) => ({ id, weight })) }
        : { edges };
    }
    case "points":
      return { points: Array.from(data.x, (x, at) => [x, data.y[at]]) };
    case "matrix": {
      const { size, costs } = data;
      return {
        matrix: Array.from({ length: size }, (_, row) => [...costs.subarray(row * size, (row + 1) * size)]),
      };
    }
    case "sets": {
      const elementsOf = (set: number) => [
        ...data.elements.subarray(data.offsets[set], data.offsets[set + 1]),
      ];
      return { sets: Array.from(data.costs, (cost, id) => ({ id, cost, elements: elementsOf(id) })) };
    }
  }
}
