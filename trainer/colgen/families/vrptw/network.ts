import { distance, type RoutingInstance } from "./instance.ts";

/** Times are counted in hundredths, so that sums of them are exact. */
const TICKS = 100;
const CLOCK_STEPS = 256;

/**
 * An instance as labelling sees it, in one direction of time. Node 0 is the depot, and a label's time
 * is when its service starts. Sets of nodes are `words` 32-bit words each.
 */
export interface Network {
  size: number;
  words: number;
  capacity: number;
  demand: Float64Array;
  ready: Float64Array;
  due: Float64Array;
  length: Float64Array;
  /** From the start of service at one node to the arrival at another. */
  lag: Float64Array;
  /** The customers that can follow each node. */
  successors: Int32Array[];
  /** The ng-set of each node: the visits that a route still remembers there. */
  remembered: Int32Array;
  /** The customers whose window has closed, for each step of `clockStep` ticks from the depot's opening. */
  closed: Int32Array;
  clockStep: number;
}

/** Backward, time is negated: a label's time is minus the latest start that keeps its suffix feasible. */
export function buildNetwork(instance: RoutingInstance, ngSize: number, backward: boolean): Network {
  const { sites, capacity } = instance;
  const size = sites.length;
  const words = Math.ceil(size / 32);
  const ticks = (time: number): number => Math.round(time * TICKS);
  const ready = Float64Array.from(sites, (site) => ticks(backward ? -site.due : site.ready));
  const due = Float64Array.from(sites, (site) => ticks(backward ? -site.ready : site.due));
  const demand = Float64Array.from(sites, (site, node) => (node === 0 ? 0 : site.demand));
  const length = new Float64Array(size * size);
  const lag = new Float64Array(size * size);
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++) {
      const served = backward ? to : from;
      length[from * size + to] = distance(sites[from], sites[to]);
      lag[from * size + to] = ticks(length[from * size + to]) + (served ? ticks(sites[served].service) : 0);
    }
  }

  const customers = Array.from({ length: size - 1 }, (_, index) => index + 1);
  const canFollow = (from: number, to: number): boolean =>
    from !== to && ready[from] + lag[from * size + to] <= due[to] && demand[from] + demand[to] <= capacity;
  const successors = sites.map((_, from) => Int32Array.from(customers.filter((to) => canFollow(from, to))));

  const remembered = new Int32Array(size * words);
  for (const node of customers) {
    // A route can return to a customer by way of this node only if their windows overlap.
    const nearest = customers
      .filter((other) => other !== node && ready[other] <= due[node] && ready[node] <= due[other])
      .sort((a, b) => length[node * size + a] - length[node * size + b])
      .filter((other, rank) => rank < ngSize - 1 || length[node * size + other] === 0);
    for (const other of nearest) remembered[node * words + (other >> 5)] |= 1 << other;
  }

  const clockStep = Math.floor((due[0] - ready[0]) / CLOCK_STEPS) + 1;
  const closed = new Int32Array(CLOCK_STEPS * words);
  for (let step = 0; step < CLOCK_STEPS; step++) {
    for (const node of customers) {
      if (due[node] < ready[0] + step * clockStep) closed[step * words + (node >> 5)] |= 1 << node;
    }
  }
  return {
    size,
    words,
    capacity,
    demand,
    ready,
    due,
    length,
    lag,
    successors,
    remembered,
    closed,
    clockStep,
  };
}
