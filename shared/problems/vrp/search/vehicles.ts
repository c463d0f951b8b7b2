import type { VehicleKind } from "../model/fleet.ts";
import type { Search } from "./search.ts";

/** Hands a ruined route to another kind of vehicle: a spare one, or that of another route in exchange. */
export function changeVehicles({ plan, tails, random, instance }: Search): void {
  if (plan.changedCount === 0) return;
  const route = plan.changedRoutes[random.below(plan.changedCount)];
  const former = route.kind as VehicleKind;
  if (former.firstStops.length > 0) return;
  const kind = random.pick(instance.kinds);
  if (kind !== former && plan.spare[kind.index] > 0) {
    tails.changeKind(route, kind);
    return;
  }
  const other = plan.changedRoutes[random.below(plan.changedCount)];
  const theirs = other.kind as VehicleKind;
  if (theirs === former || theirs.firstStops.length > 0) return;
  tails.changeKind(route, theirs);
  tails.changeKind(other, former);
}
