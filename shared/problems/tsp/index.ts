import type { Problem } from "../problem.ts";
import { checkTour } from "./check.ts";
import { buildTour, type TourInstance } from "./instance.ts";
import { tourPolicy } from "./policy.ts";
import { tourSolver } from "./solver.ts";

export const tsp: Problem<TourInstance> = {
  name: "tsp",
  sense: "min",
  build: buildTour,
  check: checkTour,
  defaultBudgetMs: ({ size }) => Math.min(1000, 5 + size / 2),
  solver: tourSolver,
  policy: tourPolicy,
};
