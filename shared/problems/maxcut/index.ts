import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import { buildCut } from "./build.ts";
import { checkCut } from "./check.ts";
import { cutContract } from "./contract.ts";
import type { CutInstance } from "./instance.ts";
import { cutPolicy } from "./policy/environment.ts";
import { FineCutSolver } from "./search/light-edges.ts";

export const maxcut = {
  name: "maxcut",
  title: "Maximum cut, with weights of either sign",
  sense: "max",
  contract: cutContract,
  build: buildCut,
  check: checkCut,
  defaultBudgetMs: ({ graph }) => defaultBudgetFor(graph),
  parameters: {},
  stages: [],
  solver: (instance, work, { random }) => new FineCutSolver(instance, work, random),
  generators: {},
  policy: cutPolicy,
} satisfies Problem<CutInstance>;
