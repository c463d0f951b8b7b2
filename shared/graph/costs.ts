import { Work } from "../support/work.ts";
import { sequence } from "./adjacency.ts";

/** The cost of travel between any two cities, however the caller stated it. */
export interface Costs {
  readonly size: number;
  readonly symmetric: boolean;
  /** Whether every cost is a whole number. */
  readonly integral: boolean;
  /** No arc costs more than this, or less than its negative. */
  readonly largest: number;
  /** How many ordered pairs of cities have no arc. */
  readonly missingArcs: number;
  /** Counted work of one `cost` call. */
  readonly costNs: number;
  /** Infinity where there is no arc. */
  cost(from: number, to: number): number;
  /** The finder reads `filter` as it stands now: make a new one after changing it. */
  finder(filter: Filter, work: Work, incoming: boolean): Finder;
}

/** A search adds each city's penalty to its cost (Infinity hides it) and skips the asker's own group. */
export interface Filter {
  penalties: Float64Array;
  groups: Int32Array;
}

/** Offers `list` the cheapest cities outside `group`, as seen from `city`. */
export type Finder = (city: number, group: number, list: Shortlist) => void;

/** Hides nothing but the asker itself. */
export function openFilter(size: number): Filter {
  return { penalties: new Float64Array(size), groups: sequence(size) };
}

/** The cheapest few of the items offered, in order. Of equals, the first offered stays. */
export class Shortlist {
  readonly items: Int32Array;
  readonly keys: Float64Array;
  length = 0;
  /** Only a key below this can enter. */
  limit = Infinity;

  constructor(capacity: number) {
    this.items = new Int32Array(capacity);
    this.keys = new Float64Array(capacity);
  }

  clear(): void {
    this.length = 0;
    this.limit = Infinity;
  }

  offer(item: number, key: number): void {
    if (!(key < this.limit)) return;
    const { items, keys } = this;
    let slot = this.length < items.length ? this.length++ : this.length - 1;
    for (; slot > 0 && keys[slot - 1] > key; slot--) {
      items[slot] = items[slot - 1];
      keys[slot] = keys[slot - 1];
    }
    items[slot] = item;
    keys[slot] = key;
    if (this.length === items.length) this.limit = keys[this.length - 1];
  }
}

/** `count` cities a city, nearest first in either direction; -1 fills a row that has fewer. */
export function nearestCities(costs: Costs, count: number): Int32Array {
  const rows = new Int32Array(costs.size * count).fill(-1);
  if (count === 0) return rows;
  const filter = openFilter(costs.size);
  const uncounted = new Work(Infinity);
  const outgoing = costs.finder(filter, uncounted, false);
  const incoming = costs.symmetric ? null : costs.finder(filter, uncounted, true);
  // A city can come up once in each direction.
  const list = new Shortlist(incoming ? 2 * count : count);
  const listedFor = new Int32Array(costs.size).fill(-1);
  for (let city = 0; city < costs.size; city++) {
    list.clear();
    outgoing(city, city, list);
    incoming?.(city, city, list);
    for (let slot = 0, filled = 0; slot < list.length && filled < count; slot++) {
      const other = list.items[slot];
      if (listedFor[other] !== city) rows[city * count + filled++] = other;
      listedFor[other] = city;
    }
  }
  return rows;
}
