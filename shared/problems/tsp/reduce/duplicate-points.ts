import { sequence } from "../../../graph/adjacency.ts";
import { PointCosts } from "../../../graph/point-costs.ts";
import type { Work } from "../../../support/work.ts";
import type { Solver } from "../../problem.ts";
import { type TourInstance, tourInstance } from "../instance.ts";
import { EXACT_CITIES } from "../search/dynamic-programming.ts";

/** Where merging costs the proof, it is done only in places with more cities than this. */
const MANY_DUPLICATES = 4;
const CITY_LEVEL_NS = 22;

interface Reduction extends Pick<Solver<TourInstance>, "kernel" | "lift" | "project"> {
  /** How much shorter the best tour may be than the kernel's. */
  slack: number;
}

/**
 * Renumbers points so that neighbours lie close in memory, and merges those in one place, which would
 * otherwise fill each other's lists of nearest neighbours. The kernel of a road network is its stops.
 */
export function reduceTour(instance: TourInstance, work: Work): Reduction {
  const { costs, route, size, nodes } = instance;
  if (nodes) {
    const cityOf = new Map(Array.from(nodes, (node, city) => [node, city]));
    const project = (order: Int32Array) => order.map((node) => cityOf.get(node) as number);
    return {
      kernel: tourInstance(costs, route),
      lift: (order) => order.map((city) => nodes[city]),
      project,
      slack: 0,
    };
  }
  if (!(costs instanceof PointCosts) || size <= EXACT_CITIES) {
    return { kernel: instance, lift: (order) => order, project: (order) => order, slack: 0 };
  }
  /** The city that stands for each one, and the next one that it stands for. */
  const firsts = sequence(size);
  const nextInPlace = new Int32Array(size).fill(-1);
  // Rounding can make a detour through a place shorter by 1 than the direct way, so a second visit may pay.
  const groups = sharedPlaces(costs, [route.start, route.end], costs.detoursNeverPay ? 1 : MANY_DUPLICATES);
  for (const group of groups) {
    for (let rank = 1; rank < group.length; rank++) {
      firsts[group[rank]] = group[0];
      nextInPlace[group[rank - 1]] = group[rank];
    }
  }
  const unmerged = (cities: Int32Array): Int32Array =>
    groups.length > 0 ? cities.filter((city) => firsts[city] === city) : cities;
  const kept = unmerged(costs.tree.cities);
  const indexOf = new Int32Array(size);
  for (let index = 0; index < kept.length; index++) indexOf[kept[index]] = index;
  work.spend((groups.length > 0 ? 2 : 1) * size * Math.log2(size) * CITY_LEVEL_NS);
  const start = route.start === null ? null : indexOf[route.start];
  const end = route.end === null ? null : indexOf[route.end];
  return {
    kernel: tourInstance(costs.subset(kept), { ...route, start, end }),
    slack: costs.detoursNeverPay ? 0 : size - kept.length,
    lift(order) {
      const whole = new Int32Array(size);
      for (let stop = 0, filled = 0; stop < order.length; stop++) {
        for (let city = kept[order[stop]]; city >= 0; city = nextInPlace[city]) whole[filled++] = city;
      }
      return whole;
    },
    project: (order) => unmerged(order).map((city) => indexOf[city]),
  };
}

/** The cities of each place that holds more than `allowed`. Those in `apart` stand alone. */
function sharedPlaces(costs: PointCosts, apart: (number | null)[], allowed: number): number[][] {
  const at = costs.coordinates;
  const compare = (a: number, b: number): number =>
    at[3 * a] - at[3 * b] || at[3 * a + 1] - at[3 * b + 1] || at[3 * a + 2] - at[3 * b + 2];
  const sorted = possibleDuplicates(costs)
    .filter((city) => !apart.includes(city))
    .sort(compare);
  const groups: number[][] = [];
  for (let from = 0, to = 1; from < sorted.length; from = to++) {
    while (to < sorted.length && compare(sorted[from], sorted[to]) === 0) to++;
    if (to - from > allowed) groups.push(sorted.slice(from, to));
  }
  return groups;
}

/** The cities whose coordinates hash to the same number as another's. Numbers sort far faster than triples. */
function possibleDuplicates({ size, coordinates: at }: PointCosts): number[] {
  const hashes = new Float64Array(size);
  for (let city = 0; city < size; city++) {
    hashes[city] = at[3 * city] + Math.SQRT2 * at[3 * city + 1] + Math.PI * at[3 * city + 2];
  }
  const sorted = hashes.slice().sort();
  const shared = new Set<number>();
  for (let rank = 1; rank < size; rank++) if (sorted[rank] === sorted[rank - 1]) shared.add(sorted[rank]);
  return shared.size > 0 ? [...hashes.keys()].filter((city) => shared.has(hashes[city])) : [];
}
