import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { buildSetCover } from "./build.ts";
import { checkSetCover } from "./check.ts";
import type { SetCoverInstance } from "./instance.ts";
import { setCoverPolicy } from "./policy.ts";
import { SetCoverSolver } from "./solver.ts";

export const setcover: Problem<SetCoverInstance> = {
  name: "setcover",
  sense: "min",
  build: buildSetCover,
  check: checkSetCover,
  defaultBudgetMs: ({ members }) => defaultBudgetFor(members),
  solver: (instance, work, random) => new SetCoverSolver(instance, work, random),
  policy: setCoverPolicy,
};
