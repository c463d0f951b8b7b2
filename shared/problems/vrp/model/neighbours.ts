/**
 * Candidate lists by the proximity of Vidal, Crainic, Gendreau and Prins (2013), "A hybrid genetic algorithm
 * with adaptive diversity management for a large class of vehicle routing problems with time-windows".
 */
import { nearestCities, Shortlist } from "../../../graph/costs.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import type { Work } from "../../../support/work.ts";
import type { Parameters } from "../parameters.ts";
import type { Instance } from "./instance.ts";

/** `width` stops for each stop, the nearest first. */
export interface Neighbours {
  width: number;
  nearest: Int32Array;
}

export function findNeighbours(instance: Instance, parameters: Parameters, work: Work): Neighbours {
  const { size, distances, open, close, service, windowed, reversible } = instance;
  // Long lists for very many stops would take more of the budget than they give back.
  const affordable = Math.max(
    parameters.insertionNeighbours,
    Math.sqrt((work.remainingMs * (windowed ? 1e4 : 5e4)) / (size + 1)),
  );
  const width = Math.max(0, Math.min(size - 1, Math.floor(Math.min(parameters.ruinNeighbours, affordable))));
  const nearest = new Int32Array(size * width);
  if (width === 0) return { width, nearest };

  const nearby = nearbyStops(instance, Math.min(size - 1, reversible ? width : 3 * width), reversible, work);
  const distancePerTime = instance.durations ? meanSpeed(instance) : 1 / (instance.pace || 1);
  const waitWeight = parameters.waitProximity * distancePerTime;
  const lateWeight = parameters.lateProximity * distancePerTime;
  const proximity = (from: number, to: number, distance: number): number => {
    if (!windowed) return distance;
    const gap = service[from] + instance.timeOf(from, to, distance);
    const wait = open[to] - gap - close[from];
    const late = open[from] + gap - close[to];
    return distance + (wait > 0 ? waitWeight * wait : late > 0 ? lateWeight * late : 0);
  };
  const list = new Shortlist(width);
  for (let stop = 0; stop < size; stop++) {
    const others = nearby(stop);
    list.clear();
    for (let at = 0; at < others.length; at++) {
      const other = others[at];
      if (other === stop) continue;
      const out = proximity(stop, other, distances.between(stop, other));
      list.offer(
        other,
        reversible ? out : Math.min(out, proximity(other, stop, distances.into(stop, other))),
      );
    }
    nearest.set(list.items, stop * width);
    work.spend(reversible ? 12 * width : 20 * others.length + 1.2 * width * width);
  }
  return { width, nearest };
}

/** Lists the stops that are worth ranking for one stop: all of them, or else its `count` nearest. */
function nearbyStops(
  instance: Instance,
  count: number,
  twoWay: boolean,
  work: Work,
): (stop: number) => Int32Array {
  const { size, places, distances, routing } = instance;
  if (routing.distances instanceof PointCosts && (twoWay || distances.table === null)) {
    const rows = nearestCities(routing.distances.subset(places.subarray(0, size)), count);
    work.spend(size * (800 + count * (40 + 0.6 * count)));
    return (stop) => rows.subarray(stop * count, (stop + 1) * count);
  }
  const others = new Int32Array(size);
  return (stop) => {
    // Starting beside the asker spreads ties, and fills the list with near stops early.
    for (let step = 0; step < size; step++) {
      const other = stop + (step & 1 ? -(step + 1) / 2 : step / 2);
      others[step] = other < 0 ? other + size : other >= size ? other - size : other;
    }
    work.spend(size * (twoWay ? 8 : 2));
    return others;
  };
}

function meanSpeed(instance: Instance): number {
  let distance = 0;
  let time = 0;
  for (let stop = 1; stop < instance.size; stop++) {
    const leg = instance.distances.between(stop - 1, stop);
    if (leg >= instance.impassable) continue;
    distance += leg;
    time += instance.timeOf(stop - 1, stop, leg);
  }
  return time > 0 ? distance / time : 0;
}
