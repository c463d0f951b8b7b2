import { identity } from "../../graph/costs.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import type { Work } from "../../support/work.ts";
import type { Solver } from "../problem.ts";
import { type TourInstance, tourInstance } from "./instance.ts";

const CITY_NS = 450;

/**
 * Renumbers points so that neighbours lie close in memory, and merges those in one place, which would
 * otherwise fill each other's lists of nearest neighbours.
 */
export function reduceTour(
  instance: TourInstance,
  work: Work,
): Pick<Solver<TourInstance>, "kernel" | "lift" | "project"> {
  const { costs, route, size } = instance;
  if (!(costs instanceof PointCosts))
    return { kernel: instance, lift: (order) => order, project: (order) => order };
  // Rounding can make a detour through a place shorter than the direct way, so a second visit may pay.
  const firsts = costs.detoursNeverPay ? firstInEachPlace(costs, [route.start, route.end]) : identity(size);
  const kept = costs.tree.cities.filter((city) => firsts[city] === city);
  const indexOf = new Int32Array(size);
  for (let index = 0; index < kept.length; index++) indexOf[kept[index]] = index;
  const nextInPlace = new Int32Array(size).fill(-1);
  for (let city = size - 1; city >= 0; city--) {
    if (firsts[city] === city) continue;
    nextInPlace[city] = nextInPlace[firsts[city]];
    nextInPlace[firsts[city]] = city;
  }
  work.spend(size * CITY_NS);
  const start = route.start === null ? null : indexOf[route.start];
  const end = route.end === null ? null : indexOf[route.end];
  return {
    kernel: tourInstance(costs.subset(kept), { ...route, start, end }),
    lift(order) {
      const whole = new Int32Array(size);
      let filled = 0;
      for (const index of order) {
        for (let city = kept[index]; city >= 0; city = nextInPlace[city]) whole[filled++] = city;
      }
      return whole;
    },
    project: (order) => order.filter((city) => firsts[city] === city).map((city) => indexOf[city]),
  };
}

/** For each city, the first with its coordinates. Those in `apart` stand alone. */
function firstInEachPlace({ size, coordinates }: PointCosts, apart: (number | null)[]): Int32Array {
  const compare = (a: number, b: number): number =>
    coordinates[3 * a] - coordinates[3 * b] ||
    coordinates[3 * a + 1] - coordinates[3 * b + 1] ||
    coordinates[3 * a + 2] - coordinates[3 * b + 2];
  const firsts = identity(size);
  const sorted = firsts.filter((city) => !apart.includes(city)).sort(compare);
  for (let rank = 1; rank < sorted.length; rank++) {
    if (compare(sorted[rank - 1], sorted[rank]) === 0) firsts[sorted[rank]] = firsts[sorted[rank - 1]];
  }
  return firsts;
}
