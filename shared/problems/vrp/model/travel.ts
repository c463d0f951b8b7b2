import type { Costs } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";

/** Up to this many sites, a table (11 MB at most) is quicker than working each leg out. */
const TABLED_SITES = 1200;
/** A reading slows by this much for each entry of the tables, as they outgrow the cache. */
const MISS_NS = 1.6e-5;
const MOST_MISS_NS = 3;
/** The place of the site at which open routes end. Reaching it is free. */
export const NOWHERE = -1;

/** Distances or travel times between the search's sites: the stops, and then the depots. */
export class Travel {
  readonly size: number;
  /** `[from * size + to]`, or null where there are too many sites. */
  readonly table: Float64Array | null;
  /** `[to * size + from]`, so that all legs into one site are read from one row. */
  readonly transposed: Float64Array | null;
  /** What one reading costs beyond a reading of a cached table. */
  readonly extraNs: number;
  private readonly costs: Costs;
  private readonly places: Int32Array;
  private readonly missing: number;

  /**
   * An arc that does not exist reads as `missing`, which is finite so that sums can be taken apart again.
   * `readsInto` says that `into` is used often enough to be worth a second table.
   */
  constructor(costs: Costs, places: Int32Array, missing: number, readsInto: boolean, work: Work) {
    const size = places.length;
    this.size = size;
    this.costs = costs;
    this.places = places;
    this.missing = missing;
    const tabled = size <= TABLED_SITES;
    this.table = tabled ? this.tabulate(false) : null;
    this.transposed = costs.symmetric ? this.table : tabled && readsInto ? this.tabulate(true) : null;
    if (tabled) work.spend(size * size * (costs.costNs + 3) * (costs.symmetric ? 1 : 2));
    this.extraNs = tabled
      ? Math.min(MOST_MISS_NS, MISS_NS * size * size * (costs.symmetric ? 1 : 2))
      : costs.costNs + MOST_MISS_NS;
  }

  between(from: number, to: number): number {
    const { table } = this;
    return table === null ? this.compute(from, to) : table[from * this.size + to];
  }

  into(to: number, from: number): number {
    const { transposed } = this;
    return transposed === null ? this.compute(from, to) : transposed[to * this.size + from];
  }

  private compute(from: number, to: number): number {
    const origin = this.places[from];
    const destination = this.places[to];
    if (origin === destination || origin === NOWHERE || destination === NOWHERE) return 0;
    const cost = this.costs.cost(origin, destination);
    return cost < Infinity ? cost : this.missing;
  }

  private tabulate(transposed: boolean): Float64Array {
    const { size } = this;
    const table = new Float64Array(size * size);
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++)
        table[row * size + column] = transposed ? this.compute(column, row) : this.compute(row, column);
    }
    return table;
  }
}
