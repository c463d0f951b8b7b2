import { assorted, cubicTorus, preferential, withEdgeWeights } from "../../../graph/random-graphs.ts";
import type { Recipe } from "../../policy.ts";

export const recipe: Recipe = {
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
};
