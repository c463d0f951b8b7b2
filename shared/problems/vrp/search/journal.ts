import type { VehicleKind } from "../model/fleet.ts";
import { eased } from "../model/gaps.ts";
import type { Instance } from "../model/instance.ts";
import { IndexSet } from "./index-set.ts";
import { Route, Visit } from "./route.ts";

/** Stands for a shift with no end, since differences of infinite times are not numbers. */
const NEVER = 1e30;

/** A plan's routes and stops, and the record of a step's changes, which end in `commit` or `undo`. */
export class Journal {
  readonly instance: Instance;
  readonly stops: Visit[];
  /** The first `used` are in use. More are made as they are needed. */
  readonly routes: Route[] = [];
  used = 0;
  /** The route of the stops that are left out. */
  readonly nowhere: Route;
  /** How many vehicles of each kind are not in use. */
  readonly spare: Int32Array;

  /** As of the last commit: the stops left out, the required ones among them, and the cost of routes and prizes. */
  readonly absent: IndexSet;
  missing = 0;
  totalCost = 0.5;
  overloadedRoutes = 0;
  lateRoutes = 0;

  readonly changedRoutes: Route[] = [];
  changedCount = 0;
  readonly changedVisits: Visit[] = [];
  visitCount = 0;

  constructor(instance: Instance) {
    const { size, kinds, measures } = instance;
    this.instance = instance;
    this.nowhere = new Route(-1, -2, measures);
    this.spare = Int32Array.from(kinds, ({ count }) => count);
    this.absent = new IndexSet(size);
    this.stops = Array.from({ length: size }, (_, id) => {
      const stop = new Visit(id, true, this.nowhere);
      stop.demand = instance.demand[id * measures];
      stop.open = instance.open[id];
      stop.close = instance.close[id];
      stop.service = instance.service[id];
      stop.pinned = instance.pinned[id] === 1;
      return stop;
    });
    this.totalCost = 0;
    for (let id = 0; id < size; id++) this.setAbsent(id, true);
  }

  commit(): void {
    for (let at = 0; at < this.visitCount; at++) {
      const visit = this.changedVisits[at];
      visit.keep();
      if (visit.isStop) this.setAbsent(visit.id, visit.route === this.nowhere);
    }
    for (let at = 0; at < this.changedCount; at++) {
      const route = this.changedRoutes[at];
      const { kept } = route;
      this.totalCost += route.cost - kept.cost;
      this.overloadedRoutes += +(route.overload > 0) - +(kept.overload > 0);
      this.lateRoutes += +(route.lateness > 0) - +(kept.lateness > 0);
      route.keep();
    }
    this.visitCount = this.changedCount = 0;
  }

  undo(): void {
    for (let at = 0; at < this.visitCount; at++) this.changedVisits[at].restore();
    for (let at = 0; at < this.changedCount; at++) {
      const route = this.changedRoutes[at];
      route.restore();
      if (route.kind !== route.keptKind) this.assign(route, route.keptKind);
    }
    this.visitCount = this.changedCount = 0;
  }

  /** Frees the vehicles of the routes that this step has emptied. */
  closeEmpty(): void {
    for (let at = 0; at < this.changedCount; at++)
      if (this.changedRoutes[at].length === 0) this.assign(this.changedRoutes[at], null);
  }

  protected unusedRoute(): Route {
    const { routes, used, instance } = this;
    if (used === routes.length) routes.push(new Route(used, instance.size + 2 * used, instance.measures));
    return routes[used];
  }

  protected touch(visit: Visit): void {
    if (visit.changed) return;
    visit.changed = true;
    this.changedVisits[this.visitCount++] = visit;
  }

  protected touchRoute(route: Route): void {
    if (route.changed) return;
    route.changed = true;
    route.intactTo = route.timedTo;
    route.intactFrom = route.timedFrom;
    this.changedRoutes[this.changedCount++] = route;
  }

  protected assign(route: Route, kind: VehicleKind | null): void {
    const former = route.kind;
    if (former === kind) return;
    route.kind = kind;
    if (former === null) this.move(route, this.used++);
    else this.spare[former.index]++;
    if (kind === null) {
      this.move(route, --this.used);
      return;
    }
    const { start, end } = route;
    this.spare[kind.index]--;
    route.costPerDistance = kind.costPerDistance;
    start.site = kind.start;
    end.site = kind.end;
    start.leave = end.open = kind.shift[0];
    end.latest = end.close = Math.min(eased(kind.shift[1]), NEVER);
  }

  private move(route: Route, position: number): void {
    const other = this.routes[position];
    this.routes[route.position] = other;
    other.position = route.position;
    this.routes[position] = route;
    route.position = position;
  }

  private setAbsent(stop: number, absent: boolean): void {
    if (this.absent.has(stop) === absent) return;
    const { absenceCost, required } = this.instance;
    const sign = absent ? 1 : -1;
    if (absent) this.absent.add(stop);
    else this.absent.delete(stop);
    if (absenceCost[stop] === required) this.missing += sign;
    else this.totalCost += sign * absenceCost[stop];
  }
}
