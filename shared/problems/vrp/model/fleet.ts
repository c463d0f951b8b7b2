import type { Vehicle } from "../routing.ts";
import { NOWHERE } from "./travel.ts";

/** As for windows: sums of decimals miss a limit that they meet on paper. */
const DURATION_SLACK = 2e-13;

/** All the vehicles that are alike, however the caller listed them. Ends and first stops are sites. */
export interface VehicleKind extends Omit<Vehicle, "end"> {
  index: number;
  end: number;
  /** The longest that a route may last, by the shift and by `maxDuration`. */
  longest: number;
  /** The caller's vehicles of this kind. */
  vehicles: number[];
}

/** `places` holds the place of each stop's site, and gains those of the depots. */
export function kindsOf(vehicles: Vehicle[], stopAt: Int32Array, places: number[]): VehicleKind[] {
  const siteOfStop = inverse(stopAt);
  const depots = new Map<number, number>();
  const depotSite = (place: number): number => {
    if (!depots.has(place)) depots.set(place, places.push(place) - 1);
    return depots.get(place) as number;
  };
  const kinds = new Map<string, VehicleKind>();
  vehicles.forEach((vehicle, index) => {
    if (vehicle.count === 0) return;
    const { start, end, capacity, shift, maxDuration, maxStops, fixedCost, costPerDistance } = vehicle;
    const { skills, firstStops } = vehicle;
    const shape = {
      start,
      end,
      capacity,
      shift,
      maxDuration,
      maxStops,
      fixedCost,
      costPerDistance,
      skills,
      firstStops,
    };
    const key = JSON.stringify(shape);
    const kind = kinds.get(key) ?? {
      ...shape,
      index: kinds.size,
      count: 0,
      start: depotSite(start),
      end: depotSite(end ?? NOWHERE),
      firstStops: firstStops.map((stop) => siteOfStop[stop]),
      longest: Math.min(maxDuration, shift[1] - shift[0]) * (1 + DURATION_SLACK),
      vehicles: [],
    };
    kind.count = Math.min(stopAt.length, kind.count + vehicle.count);
    kind.vehicles.push(index);
    kinds.set(key, kind);
  });
  return [...kinds.values()];
}

export function inverse(permutation: Int32Array): Int32Array {
  const positions = new Int32Array(permutation.length);
  for (let at = 0; at < permutation.length; at++) positions[permutation[at]] = at;
  return positions;
}
