/**
 * The absence counters of Christiaens and Vanden Berghe (2020), "Slack induction by string removals for
 * vehicle routing problems", who use them to shrink a fleet. A stop weighs more the longer it is left out,
 * so the stops that are hard to place push out easy ones, which then find room elsewhere.
 */

import type { Work } from "../../../support/work.ts";
import type { Parameters } from "../parameters.ts";
import { charge } from "./charges.ts";
import { Moves } from "./moves.ts";
import type { Search } from "./search.ts";

const BATCH = 16;

/** The required stops that are left out although some vehicle could serve them alone. */
export function servableAbsent({ plan, solo, instance }: Search): number[] {
  return Array.from(plan.absent.items.subarray(0, plan.absent.size)).filter(
    (stop) => instance.absenceCost[stop] === instance.required && solo.least[stop] < Infinity,
  );
}

export function serveMore(search: Search, parameters: Parameters, work: Work): void {
  const { instance, random, plan, best } = search;
  const moves = new Moves(search, parameters);
  const budgetMs = work.remainingMs;
  moves.absenceCost = instance.absenceCost.slice();
  moves.temperature = search.scales(parameters).cost * parameters.serveHeat;
  let waiting = servableAbsent(search);
  const hopeless = plan.missing - waiting.length;
  let { missing } = best;
  let gainedAt = work.usedMs;
  // Where many stay out, the fleet is plainly too small, and annealing chooses better among them.
  const stalled = (): boolean =>
    (work.usedMs - gainedAt) * (missing - hopeless) > parameters.servePatience * budgetMs;
  while (waiting.length > 0 && !work.exhausted && !stalled()) {
    for (let step = 0; step < BATCH; step++)
      moves.ruinAndRecreate(step % 2 === 0 ? random.pick(waiting) : random.below(instance.size));
    waiting = servableAbsent(search);
    for (const stop of waiting) moves.absenceCost[stop] += parameters.absenceGrowth * instance.required;
    work.spend(300 + 30 * plan.absent.size);
    charge(search, work);
    if (best.missing < missing) [missing, gainedAt] = [best.missing, work.usedMs];
  }
  search.returnToBest();
}
