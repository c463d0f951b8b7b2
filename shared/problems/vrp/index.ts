import type { Problem } from "../problem.ts";
import type { SearchContext } from "../stage.ts";
import { checkPlan } from "./check.ts";
import { routingContract } from "./contract.ts";
import { GENERATORS } from "./generators.ts";
import { PARAMETERS, type Parameters } from "./parameters.ts";
import type { RoutingInput } from "./read/request.ts";
import type { Routing, RoutingPlan } from "./routing.ts";
import { routingSolver, STAGES } from "./solver.ts";

export const vrp = {
  name: "vrp",
  title: "Routes for a fleet",
  sense: "min",
  contract: routingContract,
  build: ({ routing }) => routing,
  check: checkPlan,
  defaultBudgetMs: ({ stops }) => Math.min(1000, 70 + 0.1 * stops.length ** 2),
  parameters: PARAMETERS,
  stages: STAGES,
  solver: (routing, work, context) => routingSolver(routing, work, context as SearchContext<Parameters>),
  generators: GENERATORS,
  policy: undefined,
} satisfies Problem<Routing, RoutingInput, RoutingPlan>;
