import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { type SearchContext, stageNames } from "../stage.ts";
import { checkCut } from "./check.ts";
import { cutContract } from "./contract.ts";
import { GENERATORS } from "./generators/index.ts";
import { buildCut, type CutInstance } from "./instance.ts";
import { type CutParameters, PARAMETERS } from "./parameters.ts";
import { cutPolicy } from "./policy/environment.ts";
import { BOUNDS, REDUCTIONS, SEARCHES } from "./schedule.ts";
import { CutSolver } from "./solver.ts";

export const maxcut = {
  name: "maxcut",
  title: "Maximum cut, with weights of either sign",
  sense: "max",
  contract: cutContract,
  build: buildCut,
  check: checkCut,
  defaultBudgetMs: ({ graph }) => Math.ceil(2.5 * defaultBudgetFor(graph)),
  parameters: PARAMETERS,
  stages: stageNames(REDUCTIONS, BOUNDS, SEARCHES),
  solver: (instance, work, context) => new CutSolver(instance, work, context as SearchContext<CutParameters>),
  generators: GENERATORS,
  policy: cutPolicy,
} satisfies Problem<CutInstance>;
