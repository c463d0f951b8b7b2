import { identity } from "../../graph/costs.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import type { Work } from "../../support/work.ts";
import type { Solver } from "../problem.ts";
import { EXACT_CITIES } from "./exact.ts";
import { type TourInstance, tourInstance } from "./instance.ts";

/** Where merging costs the proof, it is done only in places with more cities than this. */
const CROWD = 4;
const CITY_LEVEL_NS = 50;

interface Reduction extends Pick<Solver<TourInstance>, "kernel" | "lift" | "project"> {
  /** How much shorter the best tour may be than the kernel's. */
  slack: number;
}

/**
 * Renumbers points so that neighbours lie close in memory, and merges those in one place, which would
 * otherwise fill each other's lists of nearest neighbours.
 */
export function reduceTour(instance: TourInstance, work: Work): Reduction {
  const { costs, route, size } = instance;
  if (!(costs instanceof PointCosts) || size <= EXACT_CITIES) {
    return { kernel: instance, lift: (order) => order, project: (order) => order, slack: 0 };
  }
  // Rounding can make a detour through a place shorter by 1 than the direct way, so a second visit may pay.
  const firsts = firstInEachPlace(costs, [route.start, route.end], costs.detoursNeverPay ? 1 : CROWD);
  const kept = costs.tree.cities.filter((city) => firsts[city] === city);
  const indexOf = new Int32Array(size);
  for (let index = 0; index < kept.length; index++) indexOf[kept[index]] = index;
  const nextInPlace = new Int32Array(size).fill(-1);
  for (let city = size - 1; city >= 0; city--) {
    if (firsts[city] === city) continue;
    nextInPlace[city] = nextInPlace[firsts[city]];
    nextInPlace[firsts[city]] = city;
  }
  work.spend(size * Math.log2(size) * CITY_LEVEL_NS);
  const start = route.start === null ? null : indexOf[route.start];
  const end = route.end === null ? null : indexOf[route.end];
  return {
    kernel: tourInstance(costs.subset(kept), { ...route, start, end }),
    slack: costs.detoursNeverPay ? 0 : size - kept.length,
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

/** For each city, the first in its place, if more than `allowed` are there. Those in `apart` stand alone. */
function firstInEachPlace(
  { size, coordinates }: PointCosts,
  apart: (number | null)[],
  allowed: number,
): Int32Array {
  const compare = (a: number, b: number): number =>
    coordinates[3 * a] - coordinates[3 * b] ||
    coordinates[3 * a + 1] - coordinates[3 * b + 1] ||
    coordinates[3 * a + 2] - coordinates[3 * b + 2];
  const firsts = identity(size);
  const sorted = firsts.filter((city) => !apart.includes(city)).sort(compare);
  for (let from = 0, to = 1; from < sorted.length; from = to++) {
    while (to < sorted.length && compare(sorted[from], sorted[to]) === 0) to++;
    if (to - from > allowed) for (let rank = from; rank < to; rank++) firsts[sorted[rank]] = sorted[from];
  }
  return firsts;
}
