import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { buildCover } from "./build.ts";
import { checkCover } from "./check.ts";
import type { CoverInstance } from "./instance.ts";
import { coverPolicy } from "./policy.ts";
import { CoverSolver } from "./solver.ts";

export const mvc: Problem<CoverInstance> = {
  name: "mvc",
  sense: "min",
  build: buildCover,
  check: checkCover,
  defaultBudgetMs: ({ graph }) => defaultBudgetFor(graph),
  solver: (instance, work, random) => new CoverSolver(instance, work, random),
  policy: coverPolicy,
};
