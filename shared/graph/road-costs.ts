import type { Work } from "../support/work.ts";
import { sequence } from "./adjacency.ts";
import type { Costs, Filter, Finder } from "./costs.ts";
import type { SparseCosts } from "./sparse-costs.ts";

const FAR_PAIR_NS = 25;

export type PairCost = (from: number, to: number) => number;

interface Parts {
  near: SparseCosts;
  /** For the pairs that `near` lacks. It is at least `outRadii` of the first and `inRadii` of the second. */
  far: PairCost;
  outRadii: Float64Array;
  inRadii: Float64Array;
  largest: number;
}

/** Costs between too many stops for a table: exact for near pairs, and estimates, which prove no bound, for the rest. */
export class RoadCosts implements Costs {
  readonly size: number;
  readonly symmetric: boolean;
  readonly integral = false;
  readonly largest: number;
  readonly missingArcs = 0;
  readonly costNs: number;
  readonly parts: Parts;

  constructor(parts: Parts) {
    const { near, outRadii, inRadii } = parts;
    this.parts = parts;
    this.size = near.size;
    this.symmetric = outRadii === inRadii;
    this.largest = parts.largest;
    this.costNs = near.costNs;
  }

  cost(from: number, to: number): number {
    const cost = this.parts.near.cost(from, to);
    return cost < Infinity ? cost : this.parts.far(from, to);
  }

  finder(filter: Filter, work: Work, incoming: boolean): Finder {
    const { near, far, outRadii, inRadii } = this.parts;
    const { penalties, groups } = filter;
    const findNear = near.finder(filter, work, incoming);
    const visible = sequence(this.size).filter((stop) => penalties[stop] < Infinity);
    const lowest = visible.reduce((least, stop) => Math.min(least, penalties[stop]), Infinity);
    return (stop, group, list) => {
      findNear(stop, group, list);
      const radius = (incoming ? inRadii : outRadii)[stop];
      if (radius + lowest >= list.limit) return;
      let tried = 0;
      for (let slot = 0; slot < visible.length; slot++) {
        const other = visible[slot];
        if (groups[other] === group || radius + penalties[other] >= list.limit) continue;
        const [from, to] = incoming ? [other, stop] : [stop, other];
        const key = far(from, to) + penalties[other];
        if (key < list.limit && near.cost(from, to) === Infinity) list.offer(other, key);
        tried++;
      }
      work.spend(2 * visible.length + tried * FAR_PAIR_NS);
    };
  }
}
