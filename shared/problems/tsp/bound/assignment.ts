/**
 * The assignment relaxation, by the auction algorithm with epsilon-scaling: Bertsekas, "The Auction
 * Algorithm: A Distributed Relaxation Method for the Assignment Problem", 1988. Every phase ends with a whole
 * assignment and a bound, so it can stop at any budget. Our bidders remember their cheapest few arcs.
 */

import { sequence } from "../../../graph/adjacency.ts";
import { Shortlist } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";
import { TwoFactor } from "../graph/two-factor.ts";
import type { TourParameters } from "../parameters.ts";

const REMEMBERED = 10;
/** After this many bids a stop, a phase is taken for a price war, which larger bids end sooner. */
const WAR_BIDS = 40;
/** Until it has used this share of its work, the auction goes on to the exact optimum. */
const CHEAP_SHARE = 0.1;
const ROUNDING = 1e-12;
const BID_NS = 50;
const LIST_NS = 300;

export interface Assignment {
  /** The assigned arcs and the fixed edges. */
  factor: TwoFactor;
  /** The duals. Under them no arc costs less than 0, and the assigned ones cost nearly that. */
  penalties: Float64Array;
  bound: number;
}

/**
 * Gives each stop of a one-way instance its own successor, with bids in the scale of `cycle`'s arcs. Without
 * an assignment it returns a bound alone, which is above `graph.longest` if none exists.
 */
export function assign(
  graph: SymmetricInstance,
  cycle: Int32Array,
  parameters: TourParameters,
  work: Work,
): Assignment | { bound: number } {
  const auction = new Auction(graph, work);
  const cheapMs = CHEAP_SHARE * work.remainingMs;
  let result: Assignment | null = null;
  for (
    let epsilon = medianCost(graph, cycle);
    auction.runPhase(epsilon);
    epsilon /= parameters.epsilonScaling
  ) {
    const { cost, factor } = auction.primal();
    result = { factor, ...auction.dual() };
    const tolerance = Math.abs(cost) * (work.usedMs < cheapMs ? 10 * ROUNDING : parameters.assignmentGap);
    const isClose = cost - graph.provenBy(result.bound) <= tolerance || epsilon * graph.stops <= tolerance;
    if (isClose || epsilon < ROUNDING ** 2 * graph.longest) break;
  }
  return result ?? { bound: work.exhausted ? -Infinity : auction.dual().bound };
}

/** Of the cycle's arcs that cost anything. A mean would be swamped by prices that are meant to bar an arc. */
function medianCost(graph: SymmetricInstance, cycle: Int32Array): number {
  const legs = new Float64Array(cycle.length).map((_, place) =>
    Math.abs(graph.cost(cycle[place], cycle[(place + 1) % cycle.length])),
  );
  const sorted = legs.filter((cost) => cost > 0 && cost < graph.missing).sort();
  return sorted[sorted.length >> 1] ?? graph.longest / graph.size;
}

/** Stops bid for arrival nodes, whose prices are their penalties and only ever rise. */
class Auction {
  private readonly graph: SymmetricInstance;
  private readonly work: Work;
  private readonly prices: Float64Array;
  private readonly groups: Int32Array;
  /** The stop that holds each arrival node, or -1. */
  private readonly owners: Int32Array;
  /** Each stop's remembered arcs, and the least that any other can cost it with its price. */
  private readonly targets: Int32Array;
  private readonly costs: Float64Array;
  private readonly floors: Float64Array;
  private readonly list = new Shortlist(REMEMBERED);
  /** After `choose`: what the best arc costs with its price, and at least how much more the next does. */
  private key = 0;
  private margin = 0;

  constructor(graph: SymmetricInstance, work: Work) {
    this.graph = graph;
    this.work = work;
    this.prices = new Float64Array(graph.size);
    // A stop and its own arrival node are one group, which keeps the fixed edge between them out.
    this.groups = sequence(graph.size).map((node) => node % graph.stops);
    this.owners = new Int32Array(graph.size);
    this.targets = new Int32Array(graph.stops * REMEMBERED);
    this.costs = new Float64Array(graph.stops * REMEMBERED).fill(Infinity);
    this.floors = new Float64Array(graph.stops).fill(-Infinity);
  }

  /** Assigns every stop to within `epsilon` of its best choice. False if the work ran out, or a price war has no end. */
  runPhase(epsilon: number): boolean {
    const { graph, prices, owners, work } = this;
    owners.fill(-1);
    let bids = 0;
    for (let first = 0; first < graph.stops; first++) {
      for (let bidder = first; bidder >= 0; ) {
        if (work.exhausted || epsilon > graph.missing) return false;
        if (++bids % (WAR_BIDS * graph.stops) === 0) epsilon *= 4;
        const target = this.choose(bidder);
        prices[target] += (this.margin < Infinity ? this.margin : 0) + epsilon;
        [owners[target], bidder] = [bidder, owners[target]];
      }
    }
    return true;
  }

  primal(): { factor: TwoFactor; cost: number } {
    const { graph, owners } = this;
    const mates = owners.slice();
    let cost = 0;
    for (let arrival = graph.stops; arrival < graph.size; arrival++) {
      mates[owners[arrival]] = arrival;
      cost += paid(graph.cost(owners[arrival], arrival));
    }
    const factor = new TwoFactor(graph.size, (node, side) =>
      side ? mates[node] : (node + graph.stops) % graph.size,
    );
    return { factor, cost };
  }

  dual(): Omit<Assignment, "factor"> {
    const { stops } = this.graph;
    const penalties = this.prices.slice();
    let bound = 0;
    for (let stop = 0; stop < stops; stop++) {
      this.choose(stop);
      penalties[stop] = -this.key;
      bound += this.key - penalties[stops + stop] - ROUNDING * (Math.abs(this.key) + penalties[stops + stop]);
    }
    return { penalties, bound };
  }

  /** Returns the arrival node that is cheapest for the stop at today's prices. */
  private choose(stop: number): number {
    const { prices, targets, costs } = this;
    let [target, best, second] = [-1, Infinity, Infinity];
    for (let slot = stop * REMEMBERED; slot < (stop + 1) * REMEMBERED; slot++) {
      const key = costs[slot] + prices[targets[slot]];
      second = Math.min(second, Math.max(key, best));
      if (key >= best) continue;
      best = key;
      target = targets[slot];
    }
    this.work.spend(BID_NS);
    if (best > this.floors[stop]) return this.remember(stop);
    this.key = best;
    this.margin = Math.min(second, this.floors[stop]) - best;
    return target;
  }

  private remember(stop: number): number {
    const { graph, list, prices, groups, work } = this;
    list.clear();
    graph.finder({ penalties: prices, groups }, work)(stop, list);
    for (let slot = 0; slot < list.length; slot++) {
      this.targets[stop * REMEMBERED + slot] = list.items[slot];
      this.costs[stop * REMEMBERED + slot] = paid(graph.cost(stop, list.items[slot]));
    }
    this.floors[stop] = list.limit;
    work.spend(LIST_NS);
    return this.choose(stop);
  }
}

function paid(cost: number): number {
  return cost === FIXED ? 0 : cost;
}
