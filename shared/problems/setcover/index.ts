import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { type SearchContext, stageNames } from "../stage.ts";
import { buildSetCover } from "./build.ts";
import { checkSetCover } from "./check.ts";
import { setCoverContract } from "./contract.ts";
import { SET_COVER_GENERATORS } from "./generators/index.ts";
import type { SetCoverInput, SetCoverInstance } from "./instance.ts";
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
  defaultBudgetMs: ({ columns }) => 1.5 * defaultBudgetFor(columns),
  parameters: SET_COVER_PARAMETERS,
  stages: stageNames(REDUCTIONS, BOUNDS, SEARCHES),
  solver: (instance, work, context: SearchContext<SetCoverParameters>) =>
    new SetCoverSolver(instance, work, context),
  generators: SET_COVER_GENERATORS,
  policy: setCoverPolicy,
} satisfies Problem<SetCoverInstance, SetCoverInput>;
