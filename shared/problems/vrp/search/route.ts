/**
 * The nodes and routes of a plan. They are objects, since V8 reads a field in about half the instructions
 * that it takes to read a typed array. Fields that hold fractions start as fractions, so that no object changes shape.
 */
import type { VehicleKind } from "../model/fleet.ts";

const FRACTION = 0.5;

/** A stop, or the start or end of a route, in a doubly linked list. */
export class Visit {
  /** The plan's `nowhere` for a stop that is left out, which is then linked to itself. */
  route: Route;
  next: Visit;
  previous: Visit;
  /** The distance to the next visit. An absent stop's is -Infinity, so splitting it is never cheap. */
  leg = -Infinity;
  site: number;
  readonly id: number;
  readonly isStop: boolean;
  /** Whether the stop is under way, and so may not move. */
  pinned = false;
  /** The first measure of its demand. */
  demand = FRACTION;
  legTime = FRACTION;
  /** Grows along the route. */
  rank = FRACTION;

  open = FRACTION;
  close = FRACTION;
  service = FRACTION;
  /** The earliest that the vehicle can leave, and the time warp up to here. */
  leave = FRACTION;
  warpTo = FRACTION;
  /** The latest that service can begin, and the time warp from here on. */
  latest = FRACTION;
  warpFrom = FRACTION;

  /** Its nearest stops, and for each, twice the distance from it and then twice the distance to it. */
  near: Visit[] = [];
  detours: number[] = [];

  /** The links as of the last commit. */
  changed = false;
  private keptRoute: Route;
  private keptNext: Visit;
  private keptPrevious: Visit;
  private keptLeg = -Infinity;
  private keptLegTime = FRACTION;
  private keptRank = FRACTION;

  constructor(id: number, isStop: boolean, route: Route) {
    this.route = this.keptRoute = route;
    this.next = this.previous = this.keptNext = this.keptPrevious = this;
    this.site = this.id = id;
    this.isStop = isStop;
  }

  keep(): void {
    this.changed = false;
    this.keptRoute = this.route;
    this.keptNext = this.next;
    this.keptPrevious = this.previous;
    this.keptLeg = this.leg;
    this.keptLegTime = this.legTime;
    this.keptRank = this.rank;
  }

  restore(): void {
    this.changed = false;
    this.route = this.keptRoute;
    this.next = this.keptNext;
    this.previous = this.keptPrevious;
    this.leg = this.keptLeg;
    this.legTime = this.keptLegTime;
    this.rank = this.keptRank;
  }
}

/** What a route adds up to. */
export class Totals {
  /** The capacity that is left in the first measure, and in the others. It is negative when overloaded. */
  room = FRACTION;
  readonly otherRoom: number[];
  length = 0;
  distance = FRACTION;
  /** Travel and service, without waiting. */
  busy = FRACTION;
  duration = FRACTION;
  /** How many of its stops the vehicle lacks the skills for. */
  unskilled = 0;
  cost = FRACTION;
  /** In mean demands, and in time. */
  overload = FRACTION;
  lateness = FRACTION;

  constructor(measures: number) {
    this.otherRoom = Array.from({ length: measures - 1 }, () => FRACTION);
    this.cost = this.overload = this.lateness = this.duration = 0;
  }
}

export class Route extends Totals {
  costPerDistance = FRACTION;
  /** null while the route is not in use. */
  kind: VehicleKind | null = null;
  readonly start: Visit;
  readonly end: Visit;
  /** `leave` is up to date as far as the first, and `latest` from the second on. */
  timedTo: Visit;
  timedFrom: Visit;
  /** Its place in the plan's list of routes. */
  position: number;

  /** The route as of the last commit, and how much of its timing this step has left alone. */
  changed = false;
  readonly kept: Totals;
  keptKind: VehicleKind | null = null;
  intactTo: Visit;
  intactFrom: Visit;

  constructor(position: number, firstId: number, measures: number) {
    super(measures);
    this.position = position;
    this.kept = new Totals(measures);
    this.start = this.timedTo = this.intactTo = new Visit(firstId, false, this);
    this.end = this.timedFrom = this.intactFrom = new Visit(firstId + 1, false, this);
    this.start.warpTo = this.end.warpFrom = this.end.service = 0;
  }

  stops(): Visit[] {
    const stops: Visit[] = [];
    for (let stop = this.start.next; stop.isStop; stop = stop.next) stops.push(stop);
    return stops;
  }

  keep(): void {
    const { kept, otherRoom } = this;
    this.changed = false;
    this.keptKind = this.kind;
    kept.room = this.room;
    kept.length = this.length;
    kept.distance = this.distance;
    kept.busy = this.busy;
    kept.duration = this.duration;
    kept.unskilled = this.unskilled;
    kept.cost = this.cost;
    kept.overload = this.overload;
    kept.lateness = this.lateness;
    for (let at = 0; at < otherRoom.length; at++) kept.otherRoom[at] = otherRoom[at];
  }

  restore(): void {
    const { kept, otherRoom } = this;
    this.changed = false;
    this.timedTo = this.intactTo;
    this.timedFrom = this.intactFrom;
    this.room = kept.room;
    this.length = kept.length;
    this.distance = kept.distance;
    this.busy = kept.busy;
    this.duration = kept.duration;
    this.unskilled = kept.unskilled;
    this.cost = kept.cost;
    this.overload = kept.overload;
    this.lateness = kept.lateness;
    for (let at = 0; at < otherRoom.length; at++) otherRoom[at] = kept.otherRoom[at];
  }
}
