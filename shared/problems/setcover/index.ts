import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { type SearchContext, stageNames } from "../stage.ts";
import { buildSetCover } from "./build.ts";
import { checkSetCover } from "./check.ts";
import { setCoverContract } from "./contract.ts";
import type { SetCoverInstance } from "./instance.ts";
import { SET_COVER_PARAMETERS, type SetCoverParameters } from "./parameters.ts";
import { setCoverPolicy } from "./policy/environment.ts";
import { BOUNDS, REDUCTIONS, SEARCHES } from "./schedule.ts";
import { SetCoverSolver } from "./solver.ts";

export const setcover = {
  name: "setcover",
  title: "Minimum weighted set cover",
  sense: "min",
  contract: setCoverContract,
  build: buildSetCover,
  check: checkSetCover,
  defaultBudgetMs: ({ columns }) => defaultBudgetFor(columns),
  parameters: SET_COVER_PARAMETERS,
  stages: stageNames(REDUCTIONS, BOUNDS, SEARCHES),
  solver: (instance, work, context) =>
    new SetCoverSolver(instance, work, context as SearchContext<SetCoverParameters>),
  generators: {},
  policy: setCoverPolicy,
} satisfies Problem<SetCoverInstance>;
