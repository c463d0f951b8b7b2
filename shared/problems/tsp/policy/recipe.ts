import type { Recipe } from "../../policy.ts";
import { clusteredCities, drilledCities, roadMatrix, uniformCities } from "./cities.ts";

export const recipe: Recipe = {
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
};
