/** A routing request as the search reads it: flat arrays over sites, which are the stops and then the depots. */
import { sequence } from "../../../graph/adjacency.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import type { Work } from "../../../support/work.ts";
import type { Routing, Stop } from "../routing.ts";
import { kindsOf, type VehicleKind } from "./fleet.ts";
import { eased, Gaps } from "./gaps.ts";
import { Travel } from "./travel.ts";

/** Sums of decimals miss a limit that they meet on paper, so each capacity is eased by this share of itself. */
const LOAD_SLACK = 1e-11;

export class Instance {
  readonly routing: Routing;
  /** The number of stops. */
  readonly size: number;
  /** The caller's index of each stop. Near stops get near numbers, which keeps their data in cache. */
  readonly stopAt: Int32Array;
  readonly places: Int32Array;
  readonly kinds: VehicleKind[];
  readonly distances: Travel;
  /** Without it, a leg takes its distance times `pace`. */
  readonly durations: Travel | null;
  readonly pace: number;
  readonly balance: number;

  /** The caller's measures, and one that counts stops if a vehicle has `maxStops`. At least 1. */
  readonly measures: number;
  /** `[stop * measures + measure]`. */
  readonly demand: Float64Array;
  readonly meanDemand: Float64Array;
  /** `[kind * measures + measure]`. */
  readonly capacity: Float64Array;
  readonly service: Float64Array;
  /** When a stop's first window opens and its last closes. */
  readonly open: Float64Array;
  readonly close: Float64Array;
  readonly gaps: Gaps;
  /** What leaving a stop out costs: its prize, or `required`. */
  readonly absenceCost: Float64Array;
  /** More than any plan costs, so that serving a required stop comes first. */
  readonly required: number;
  /** A distance of this much or more includes an arc that does not exist. */
  readonly impassable: number;
  /** 1 for the stops that are under way. */
  readonly pinned: Uint8Array;

  /** Whether any stop has a window, whether any time matters, and whether waiting can cost anything. */
  readonly windowed: boolean;
  readonly timed: boolean;
  readonly waitsMatter: boolean;
  readonly skilled: boolean;
  /** Whether a part of a route costs the same, and is as feasible, when it is driven backwards. */
  readonly reversible: boolean;
  private readonly stops: Stop[];

  constructor(routing: Routing, work: Work) {
    const { distances, durations, vehicles, balance } = routing;
    this.routing = routing;
    this.stopAt = spatialOrder(routing);
    const stops = Array.from(this.stopAt, (stop) => routing.stops[stop]);
    const size = stops.length;
    this.stops = stops;
    this.size = size;
    this.pace = routing.pace;
    this.balance = balance;

    const places = stops.map(({ place }) => place);
    const kinds = kindsOf(vehicles, this.stopAt, places);
    this.kinds = kinds;
    this.places = Int32Array.from(places);
    this.pinned = new Uint8Array(size);
    for (const kind of kinds) for (const stop of kind.firstStops) this.pinned[stop] = 1;
    this.skilled = stops.some(({ skills }) => skills.length > 0);

    const counted = kinds.some(({ maxStops }) => maxStops < size);
    const given = stops[0]?.demand.length ?? 0;
    const measures = Math.max(1, given + +counted);
    this.measures = measures;
    this.demand = new Float64Array(size * measures);
    this.meanDemand = new Float64Array(measures);
    stops.forEach(({ demand }, stop) => {
      for (let measure = 0; measure < measures; measure++) {
        this.demand[stop * measures + measure] = demand[measure] ?? 1;
        this.meanDemand[measure] += (demand[measure] ?? 1) / size;
      }
    });
    this.capacity = new Float64Array(kinds.length * measures).map((_, at) => {
      const { capacity, maxStops } = kinds[Math.floor(at / measures)];
      const mean = this.meanDemand[at % measures];
      const limit = Math.min(capacity[at % measures] ?? maxStops, 2 * size * mean);
      return limit + LOAD_SLACK * (limit + mean);
    });

    this.service = Float64Array.from(stops, ({ service }) => service);
    this.open = Float64Array.from(stops, ({ windows }) => windows[0]?.[0] ?? -Infinity);
    this.close = Float64Array.from(stops, ({ windows }) => eased(windows.at(-1)?.[1] ?? Infinity));
    this.gaps = new Gaps(stops);
    this.windowed = stops.some(({ windows }) => windows.length > 0);
    this.reversible = !this.windowed && distances.symmetric;
    this.waitsMatter =
      this.windowed &&
      (balance > 0 || kinds.some((kind) => kind.maxDuration < kind.shift[1] - kind.shift[0]));
    this.timed = this.windowed || balance > 0 || kinds.some(({ longest }) => longest < Infinity);

    const most = (of: (kind: VehicleKind) => number) =>
      kinds.reduce((top, kind) => Math.max(top, of(kind)), 0);
    const slowestLeg = durations?.largest ?? distances.largest * this.pace;
    const dearestStop =
      2 * distances.largest * most((kind) => kind.costPerDistance) + most((kind) => kind.fixedCost);
    this.required = stops.reduce(
      (sum, { prize, service }) =>
        sum + 2 * (dearestStop + (prize ?? 0) + balance * (service + 2 * slowestLeg)),
      1 + 2 * balance * this.open.reduce((latest, open) => Math.max(latest, open), 0),
    );
    this.absenceCost = Float64Array.from(stops, ({ prize }, stop) =>
      prize === null || this.pinned[stop] === 1 ? this.required : prize,
    );
    this.impassable = 2 * (size + 1) * (distances.largest + 1);
    this.distances = new Travel(distances, this.places, 2 * this.impassable, true, work);
    this.durations = durations && this.timed ? new Travel(durations, this.places, 0, false, work) : null;
    work.spend(2000 * size);
  }

  /** The time of the leg whose distance is `distance`. */
  timeOf(from: number, to: number, distance: number): number {
    const { durations } = this;
    return durations === null ? distance * this.pace : durations.between(from, to);
  }

  isSkilled(kind: VehicleKind, stop: number): boolean {
    const needed = this.stops[stop].skills;
    for (let at = 0; at < needed.length; at++) if (!kind.skills.includes(needed[at])) return false;
    return true;
  }
}

function spatialOrder({ distances, stops }: Routing): Int32Array {
  if (!(distances instanceof PointCosts) || stops.length === 0) return sequence(stops.length);
  return distances.subset(Int32Array.from(stops, ({ place }) => place)).tree.cities;
}
