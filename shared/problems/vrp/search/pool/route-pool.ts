import type { VehicleKind } from "../../model/fleet.ts";
import type { Route } from "../route.ts";

/** These keep a pool under 10 MB. */
const MOST_COLUMNS = 30_000;
const MOST_ENTRIES = 500_000;

/** A feasible route, or with no kind a stop that is left out, as a column of the set partitioning problem. */
export interface Column {
  kind: VehicleKind | null;
  stops: number[];
  cost: number;
  reducedCost: number;
}

/** The cheapest route seen for each set of stops and kind of vehicle. */
export class RoutePool {
  /** Whether the search is cool enough for its routes to be worth keeping. */
  collecting = false;
  /** Stops read, for the count of work. */
  walked = 0;
  private byKey = new Map<number, Column>();
  private entries = 0;

  get columns(): Column[] {
    return [...this.byKey.values()];
  }

  get full(): boolean {
    return this.byKey.size >= MOST_COLUMNS || this.entries >= MOST_ENTRIES;
  }

  /** Two sets of stops may share a key by chance. One of them is then lost, which does no harm. */
  add(route: Route): void {
    const { kind, cost } = route;
    let key = scrambled(-1 - (kind as VehicleKind).index);
    for (let stop = route.start.next; stop.isStop; stop = stop.next) key ^= scrambled(stop.id);
    this.walked += route.length + 10;
    const known = this.byKey.get(key);
    if (known ? known.cost <= cost * (1 + 1e-9) : this.full) return;
    this.entries += route.length - (known?.stops.length ?? 0);
    this.walked += 4 * route.length + 40;
    this.byKey.set(key, { kind, stops: route.stops().map(({ id }) => id), cost, reducedCost: 0.5 });
  }

  /** Makes room for the next round, by dropping the columns whose reduced cost is above `limit`. */
  prune(limit: number): void {
    this.byKey = new Map([...this.byKey].filter(([, { reducedCost }]) => reducedCost <= limit));
    this.entries = this.columns.reduce((sum, { stops }) => sum + stops.length, 0);
  }
}

/** Thirty bits, which V8 keeps without boxing. */
function scrambled(id: number): number {
  const mixed = Math.imul(id + 0x632be5ab, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 2;
}
