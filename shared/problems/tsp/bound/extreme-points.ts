import { PointCosts } from "../../../graph/point-costs.ts";
import type { Work } from "../../../support/work.ts";
import { type TourInstance, tourInstance } from "../instance.ts";
import { exactOrder, lengthOf } from "../search/dynamic-programming.ts";

const ROUNDING = 1e-12;

/**
 * The best tour of the outermost points alone, which no tour of all can beat. It is tight for points along
 * a line, where a 1-tree goes one way only and the ascent is slowest. -Infinity without coordinates.
 */
export function extremePointsBound({ costs, route, size }: TourInstance, work: Work): number {
  if (!(costs instanceof PointCosts)) return -Infinity;
  const ends = [route.start, route.end].filter((city) => city !== null);
  const cities = Int32Array.from(new Set([...ends, ...costs.outermost]));
  const [start, end] = [route.start, route.end].map((city) => (city === null ? null : cities.indexOf(city)));
  const extremes = tourInstance(costs.subset(cities), { ...route, start, end });
  const length = lengthOf(extremes, exactOrder(extremes, work) as Int32Array);
  // Each leg of a tour may have been rounded down by a half, and each of this one up.
  return length * (1 - ROUNDING) - (costs.detoursNeverPay ? 0 : (size + cities.length) / 2);
}
