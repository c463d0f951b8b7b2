import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { buildCover } from "./build.ts";
import { checkCover } from "./check.ts";
import { coverContract } from "./contract.ts";
import type { CoverInstance } from "./instance.ts";
import { coverPolicy } from "./policy/environment.ts";
import { CoverSolver } from "./solver.ts";

export const mvc = {
  name: "mvc",
  title: "Minimum weighted vertex cover",
  sense: "min",
  contract: coverContract,
  build: buildCover,
  check: checkCover,
  defaultBudgetMs: ({ graph }) => defaultBudgetFor(graph),
  parameters: {},
  stages: [],
  solver: (instance, work, { random }) => new CoverSolver(instance, work, random),
  generators: {},
  policy: coverPolicy,
} satisfies Problem<CoverInstance>;
