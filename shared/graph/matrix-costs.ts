import type { Work } from "../support/work.ts";
import type { Costs, Filter, Finder } from "./costs.ts";
import type { MatrixData } from "./instance-data.ts";

/** A larger table outgrows a core's cache. */
const CACHED_SIZE = 400;
const ROW_ENTRY_NS = 2;
const COLUMN_ENTRY_NS = 3;

/** A full table of costs, read in place. */
export class MatrixCosts implements Costs {
  readonly size: number;
  readonly symmetric: boolean;
  readonly integral: boolean;
  readonly largest: number;
  readonly costNs: number;
  readonly missingArcs: number;
  private readonly table: Float64Array;

  constructor({ size, costs }: MatrixData) {
    let symmetric = true;
    let integral = true;
    let missingArcs = 0;
    let largest = 0;
    for (let from = 0; from < size; from++) {
      for (let to = 0; to < size; to++) {
        if (to === from) continue;
        const cost = costs[from * size + to];
        if (symmetric && to < from && cost !== costs[to * size + from]) symmetric = false;
        if (cost === Infinity) missingArcs++;
        else if (Math.abs(cost) > largest) largest = Math.abs(cost);
        if (cost !== Math.floor(cost)) integral = false;
      }
    }
    this.size = size;
    this.table = costs;
    this.costNs = size > CACHED_SIZE ? 10 : 3;
    this.symmetric = symmetric;
    this.integral = integral;
    this.missingArcs = missingArcs;
    this.largest = largest;
  }

  cost(from: number, to: number): number {
    return this.table[from * this.size + to];
  }

  /** Keeps those of the first `count` other cities that are no nearer to `neighbour` than to `city`. */
  keepRelativeNeighbours(city: number, neighbour: number, cities: Int32Array, count: number): number {
    const { size, table } = this;
    let kept = 0;
    for (let slot = 0; slot < count; slot++) {
      const other = cities[slot];
      cities[kept] = other;
      // Adding the outcome spares a branch that no processor could predict.
      if (other !== city && other !== neighbour)
        kept += +(table[city * size + other] <= table[neighbour * size + other]);
    }
    return kept;
  }

  finder({ penalties, groups }: Filter, work: Work, incoming: boolean): Finder {
    const { size, table } = this;
    const stride = incoming ? size : 1;
    return (city, group, list) => {
      const first = incoming ? city : city * size;
      // Starting beside the asker spreads ties over the cities.
      for (let step = 1; step < size; step++) {
        const other = city + step < size ? city + step : city + step - size;
        const key = table[first + other * stride] + penalties[other];
        if (key < list.limit && groups[other] !== group) list.offer(other, key);
      }
      work.spend(size * (incoming ? COLUMN_ENTRY_NS : ROW_ENTRY_NS));
    };
  }
}
