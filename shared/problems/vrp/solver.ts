import type { Work } from "../../support/work.ts";
import type { Solver } from "../problem.ts";
import type { Schedule, SearchContext } from "../stage.ts";
import { Instance } from "./model/instance.ts";
import { routesOf, tripsOf } from "./model/trips.ts";
import type { Parameters } from "./parameters.ts";
import type { Routing, RoutingPlan, VehicleRoute } from "./routing.ts";
import { anneal } from "./search/anneal.ts";
import { insertAbsent, repair } from "./search/repair.ts";
import { savingsDrafts } from "./search/savings.ts";
import { Search } from "./search/search.ts";
import { servableAbsent, serveMore } from "./search/serve.ts";

export const SCHEDULE: Schedule<Search, Parameters> = [
  {
    stage: {
      name: "absence-counters",
      applies: (search) => servableAbsent(search).length > 0,
      run: serveMore,
    },
    share: ({ serveShare, serveMost }, search) =>
      servableAbsent(search).length <= 1 + serveMost * search.instance.size ? serveShare : 0,
  },
  { stage: { name: "string-removal", run: anneal }, share: () => 1 },
];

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
    repair(
      search,
      savingsDrafts(search, context.parameters.savingsNeighbours, work),
      context.parameters,
      work,
    );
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
      context.run(SCHEDULE, search, work);
      // The reasons given for unserved stops count on this last try.
      insertAbsent(search, context.parameters, work);
      return { solution: bestPlan(), proven: search.closed, replacedStart };
    },
    lift: (plan) => plan,
    project: (plan) => plan,
  };
}
