import type { Problem } from "../problem.ts";
import { stageNames } from "../stage.ts";
import { checkTour } from "./check.ts";
import { tourContract } from "./contract.ts";
import { TOUR_GENERATORS } from "./generators.ts";
import { buildTour, defaultBudgetMs, type TourInput, type TourInstance } from "./instance.ts";
import { TOUR_PARAMETERS } from "./parameters.ts";
import { tourPolicy } from "./policy/environment.ts";
import { BOUNDING, PREPARING, SEARCHING } from "./schedule.ts";
import { tourSolver } from "./solver.ts";

export const tsp = {
  name: "tsp",
  title: "Shortest tour or open path",
  sense: "min",
  contract: tourContract,
  build: buildTour,
  check: checkTour,
  defaultBudgetMs,
  parameters: TOUR_PARAMETERS,
  stages: stageNames(PREPARING, BOUNDING, SEARCHING),
  solver: tourSolver,
  generators: TOUR_GENERATORS,
  policy: tourPolicy,
} satisfies Problem<TourInstance, TourInput>;
