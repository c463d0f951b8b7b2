import { assorted, preferential, uniform, withNodeWeights } from "../../../graph/random-graphs.ts";
import type { Recipe } from "../../policy.ts";

export const recipe: Recipe = {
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
};
