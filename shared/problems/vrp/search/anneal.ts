/**
 * Slack induction by string removals (SISR): Christiaens and Vanden Berghe (2020), "Slack induction by string
 * removals for vehicle routing problems". Ours adds tail swaps and changes of vehicle, and lets routes be
 * overloaded or late at prices that adapt, as in Vidal (2022), "Hybrid genetic search for the CVRP".
 */

import type { Work } from "../../../support/work.ts";
import type { Parameters } from "../parameters.ts";
import { charge } from "./charges.ts";
import { Moves } from "./moves.ts";
import type { Search } from "./search.ts";
import { servableAbsent } from "./serve.ts";

/** Steps between two looks at the temperature and the prices. */
const BATCH = 16;
/** A batch stays among this many stops, whose near numbers keep them in cache. */
const REGION = 100;
/** The most that the logarithm of a price moves after one batch. */
const LARGEST_MOVE = 0.3;

export function anneal(search: Search, parameters: Parameters, work: Work, firstHeat: number): void {
  const { plan, instance, random } = search;
  const { cost, time } = search.scales(parameters);
  const { endHeat, feasibleShare, tailTries, firstSoftness, lastSoftness } = parameters;
  const coolingRange = Math.max(1, Math.log(Math.max(firstHeat, parameters.startHeat) / endHeat));
  const { size } = instance;
  const span = Math.min(size, REGION);
  const moves = new Moves(search, parameters);
  const budgetMs = work.remainingMs;
  const heat = firstHeat * Math.sqrt(Math.min(1, budgetMs / instance.size / parameters.fullHeatMs));
  const startHeat = Math.max(heat, endHeat);
  // While stops are crowded out, any price for a broken rule would be paid to take them in.
  const soft = servableAbsent(search).length === 0;
  if (soft && plan.missing > 0) {
    moves.absenceCost = instance.absenceCost.map((absence, stop) =>
      absence === instance.required && plan.absent.has(stop) ? 0 : absence,
    );
  }
  const adapted = (price: number, faults: number, rate: number): number => {
    const moved = price * Math.exp(rate * (faults > 0 ? feasibleShare : feasibleShare - 1));
    return Math.max(parameters.leastPenalty * cost, Math.min(instance.required, moved));
  };
  let overloadPrice = parameters.startPenalty * cost;
  let latenessPrice = overloadPrice;
  for (let progress = 0; !work.exhausted; ) {
    moves.temperature = cost * startHeat * (endHeat / startHeat) ** progress;
    search.pool.collecting = instance.balance === 0 && moves.temperature < parameters.poolHeat * cost;
    moves.soften(
      firstSoftness *
        (lastSoftness / firstSoftness) ** (1 - Math.log(moves.temperature / cost / endHeat) / coolingRange),
    );
    if (soft) {
      plan.overloadPenalty = overloadPrice;
      plan.latenessPenalty = latenessPrice / time;
    }
    const region = random.below(size);
    for (let step = 0; step < BATCH; step++) {
      moves.ruinAndRecreate((region + random.below(span)) % size);
      if (tailTries >= 1) moves.swapTails(plan.stops[(region + random.below(span)) % size], tailTries | 0);
    }
    charge(search, work);
    const reached = 1 - work.remainingMs / budgetMs;
    const rate = Math.min(LARGEST_MOVE, parameters.penaltyRate * (reached - progress));
    overloadPrice = adapted(overloadPrice, plan.overloadedRoutes, rate);
    latenessPrice = adapted(latenessPrice, plan.lateRoutes, rate);
    progress = reached;
  }
  search.pool.collecting = false;
  search.rounds++;
  search.returnToBest();
}
