import type { Problem } from "../problem.ts";
import { checkTour } from "./check.ts";
import { buildTour, defaultBudgetMs, type TourInstance } from "./instance.ts";
import { tourPolicy } from "./policy.ts";
import { tourSolver } from "./solver.ts";

export const tsp: Problem<TourInstance> = {
  name: "tsp",
  sense: "min",
  build: buildTour,
  check: checkTour,
  defaultBudgetMs,
  solver: tourSolver,
  policy: tourPolicy,
};
