import type { Work } from "../../../support/work.ts";
import type { Search } from "./search.ts";

/** What each counted operation costs. The hot loops only count, since a call to `spend` would cost as much as they do. */
const NS = {
  step: 300,
  trial: 19,
  sift: 5,
  measure: 11,
  time: 25,
  insert: 45,
  move: 33,
  timeWalk: 4,
  listWalk: 3.5,
  solo: 3.5,
  look: 6,
  weigh: 24,
};

/** Charges all that has been counted since the last charge. */
export function charge(search: Search, work: Work): void {
  const { plan, insertion, imbalance, tails, pool, solo, ruin, instance } = search;
  const legNs = 2 * instance.distances.extraNs;
  work.spend(
    NS.step * search.steps +
      (NS.trial + legNs) * search.trials +
      NS.sift * insertion.sifted +
      (NS.measure + legNs) * insertion.measured +
      NS.time * insertion.timed +
      (NS.insert + legNs) * plan.inserted +
      NS.move * plan.moved +
      NS.timeWalk * plan.timing.walked +
      NS.listWalk * (tails.walked + pool.walked) +
      NS.solo * solo.tried +
      NS.look * ruin.looked +
      NS.weigh * imbalance.weighed,
  );
  search.steps = search.trials = insertion.sifted = insertion.measured = insertion.timed = 0;
  plan.inserted = plan.moved = plan.timing.walked = tails.walked = pool.walked = 0;
  solo.tried = ruin.looked = imbalance.weighed = 0;
}
