import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { buildCut } from "./build.ts";
import { checkCut } from "./check.ts";
import { FineCutSolver } from "./fine-solver.ts";
import type { CutInstance } from "./instance.ts";
import { cutPolicy } from "./policy.ts";

export const maxcut: Problem<CutInstance> = {
  name: "maxcut",
  sense: "max",
  build: buildCut,
  check: checkCut,
  defaultBudgetMs: ({ graph }) => defaultBudgetFor(graph),
  solver: (instance, work, random) => new FineCutSolver(instance, work, random),
  policy: cutPolicy,
};
