import type { Route } from "../../graph/instance-data.ts";

export interface TourInstance {
  size: number;
  route: Route;
  symmetric: boolean;
  /** Infinity where there is no arc. */
  cost(from: number, to: number): number;
  /** Counted work of one `cost` call. */
  costNs: number;
  /** `count` cities a city, nearest first in either direction; -1 fills a row that has fewer. */
  nearest(count: number): Int32Array;
}
