import type { Problem } from "../problem.ts";
import { checkTour } from "./check.ts";
import { tourContract } from "./contract.ts";
import { buildTour, defaultBudgetMs, type TourInput, type TourInstance } from "./instance.ts";
import { tourPolicy } from "./policy/environment.ts";
import { tourSolver } from "./solver.ts";

export const tsp = {
  name: "tsp",
  title: "Shortest tour or open path",
  sense: "min",
  contract: tourContract,
  build: buildTour,
  check: checkTour,
  defaultBudgetMs,
  parameters: {},
  stages: [],
  solver: (instance, work, { random }) => tourSolver(instance, work, random),
  generators: {},
  policy: tourPolicy,
} satisfies Problem<TourInstance, TourInput>;
