import { defaultBudgetFor } from "../common/subsets.ts";
import type { Problem } from "../problem.ts";
import type { SearchContext } from "../stage.ts";
import { buildCover } from "./build.ts";
import { checkCover } from "./check.ts";
import { coverContract } from "./contract.ts";
import { COVER_GENERATORS } from "./generators.ts";
import type { CoverInstance, GraphInput } from "./instance.ts";
import { COVER_PARAMETERS, type CoverParameters } from "./parameters.ts";
import { coverPolicy } from "./policy/environment.ts";
import { COVER_STAGES, CoverSolver } from "./solver.ts";

export const mvc = {
  name: "mvc",
  title: "Minimum weighted vertex cover",
  sense: "min",
  contract: coverContract,
  build: buildCover,
  check: checkCover,
  defaultBudgetMs: ({ graph }) => 1.5 * defaultBudgetFor(graph),
  parameters: COVER_PARAMETERS,
  stages: COVER_STAGES,
  solver: (instance, work, context: SearchContext<CoverParameters>) =>
    new CoverSolver(instance, work, context),
  generators: COVER_GENERATORS,
  policy: coverPolicy,
} satisfies Problem<CoverInstance, GraphInput>;
