import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { buildSetCover } from "./build.ts";
import { checkSetCover } from "./check.ts";
import { setCoverContract } from "./contract.ts";
import type { SetCoverInstance } from "./instance.ts";
import { setCoverPolicy } from "./policy/environment.ts";
import { SetCoverSolver } from "./solver.ts";

export const setcover = {
  name: "setcover",
  title: "Minimum weighted set cover",
  sense: "min",
  contract: setCoverContract,
  build: buildSetCover,
  check: checkSetCover,
  defaultBudgetMs: ({ columns }) => defaultBudgetFor(columns),
  parameters: {},
  stages: [],
  solver: (instance, work, { random }) => new SetCoverSolver(instance, work, random),
  generators: {},
  policy: setCoverPolicy,
} satisfies Problem<SetCoverInstance>;
