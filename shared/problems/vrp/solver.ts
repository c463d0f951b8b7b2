import type { Work } from "../../support/work.ts";
import type { Solver } from "../problem.ts";
import { type Schedule, type SearchContext, stageNames } from "../stage.ts";
import { Instance } from "./model/instance.ts";
import { routesOf, tripsOf } from "./model/trips.ts";
import type { Parameters } from "./parameters.ts";
import type { Routing, RoutingPlan, VehicleRoute } from "./routing.ts";
import { anneal } from "./search/anneal.ts";
import { solveExactly } from "./search/exact.ts";
import { recombine } from "./search/pool/recombine.ts";
import { Search } from "./search/search.ts";
import { servableAbsent, serveMore } from "./search/serve.ts";
import { insertAbsent, repair } from "./start/repair.ts";
import { savingsDrafts } from "./start/savings.ts";

/** The exact method keeps a table of all subsets. */
const MOST_ENUMERATED = 12;

type Steps = Schedule<Search, Parameters>;

const EXACT: Steps = [
  {
    stage: {
      name: "enumeration",
      applies: ({ instance }) => instance.size <= MOST_ENUMERATED,
      run: solveExactly,
    },
    share: ({ enumerationShare, enumeratedStops }, { instance }) =>
      instance.size <= enumeratedStops ? enumerationShare : 0,
  },
];

/** Each round anneals again from the best plan, and then recombines the routes of all rounds. */
const ROUND: Steps = [
  {
    stage: {
      name: "absence-counters",
      applies: (search) => servableAbsent(search).length > 0,
      run: serveMore,
    },
    share: ({ serveShare }) => serveShare,
  },
  {
    stage: {
      name: "string-removal",
      run: (search, parameters, work) =>
        anneal(search, parameters, work, parameters.startHeat * (search.rounds > 0 ? parameters.reheat : 1)),
    },
    share: ({ partitionShare }) => 1 - partitionShare,
  },
  {
    // With `balance`, a plan's cost is no sum over its routes.
    stage: {
      name: "set-partitioning",
      applies: ({ instance, plan }) => instance.balance === 0 && plan.used > 1,
      run: recombine,
    },
    share: () => 1,
  },
];

const POLISH: Steps = [
  {
    stage: {
      name: "polish",
      run: (search, parameters, work) => anneal(search, parameters, work, parameters.polishHeat),
    },
    share: () => 1,
  },
];

export const STAGES = stageNames(EXACT, ROUND, POLISH);

function runStages(search: Search, context: SearchContext<Parameters>, work: Work): void {
  const { roundMs, leastRoundMs, polishShare } = context.parameters;
  context.run(EXACT, search, work);
  if (search.closed) return;
  const rounds = work.share(1 - polishShare);
  // Small instances settle quickly, and then gain more from other starts than from slower cooling.
  const { size } = search.instance;
  const wanted = Math.sqrt(work.remainingMs / roundMs) * (100 / size) ** 2;
  const count = Math.max(1, Math.round(Math.min(wanted, work.remainingMs / (leastRoundMs * size))));
  for (let left = count; left > 0; left--) context.run(ROUND, search, rounds.share(1 / left));
  context.run(POLISH, search, work);
}

export function routingSolver(
  routing: Routing,
  setUp: Work,
  context: SearchContext<Parameters>,
): Solver<Routing, RoutingPlan> {
  const instance = new Instance(routing, setUp);
  const search = new Search(instance, context.parameters, context.random, setUp);
  let constructed: RoutingPlan | null = null;
  let earlier: VehicleRoute[] = [];
  const bestPlan = (): RoutingPlan => ({ routes: routesOf(instance, search.best.trips(), earlier) });
  const construct = (work: Work): void => {
    repair(search, savingsDrafts(search, context.parameters, work), context.parameters, work);
  };
  return {
    kernel: routing,
    construct(work) {
      construct(work);
      constructed = bestPlan();
      return constructed;
    },
    bound: () => null,
    search(start, work) {
      let replacedStart = false;
      if (start !== constructed) {
        earlier = start.draft ?? start.routes;
        repair(search, tripsOf(instance, earlier), context.parameters, work);
        const { cost, missing } = search.best;
        construct(work);
        replacedStart = search.best.cost !== cost || search.best.missing !== missing;
        search.returnToBest();
      }
      runStages(search, context, work);
      // The reasons given for unserved stops count on this last try.
      insertAbsent(search, context.parameters, work);
      return { solution: bestPlan(), proven: search.closed, replacedStart };
    },
    lift: (plan) => plan,
    project: (plan) => plan,
  };
}
