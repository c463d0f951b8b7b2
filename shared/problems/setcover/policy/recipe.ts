import type { InstanceData } from "../../../graph/instance-data.ts";
import type { Random } from "../../../support/random.ts";
import type { Recipe } from "../../policy.ts";
import { randomSets } from "./sets.ts";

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

export const recipe: Recipe = {
  width: 32,
  rounds: 5,
  sizes: [150, 400],
  teacherMs: 1.5,
  families: {
    unicost: { share: 1, generate: unicostSets },
    costed: { share: 2, generate: costedSets },
  },
};
