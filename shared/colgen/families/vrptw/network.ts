import { distancesOf, type RoutingInstance } from "./instance.ts";

/** Times are counted in hundredths, so that sums of the usual ones are exact. */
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
  const distance = distancesOf(instance);
  const ready = Float64Array.from(sites, (site) => ticks(backward ? -site.due : site.ready));
  const due = Float64Array.from(sites, (site) => ticks(backward ? -site.ready : site.due));
  const demand = Float64Array.from(sites, (site, node) => (node === 0 ? 0 : site.demand));
  const length = new Float64Array(size * size);
  const lag = new Float64Array(size * size);
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++) {
      const served = backward ? to : from;
      length[from * size + to] = distance(from, to);
      lag[from * size + to] = ticks(length[from * size + to]) + (served ? ticks(sites[served].service) : 0);
    }
  }

  const customers = Array.from({ length: size - 1 }, (_, index) => index + 1);
  const canFollow = (from: number, to: number): boolean =>
    from !== to && ready[from] + lag[from * size + to] <= due[to] && demand[from] + demand[to] <= capacity;
  const successors = sites.map((_, from) => Int32Array.from(customers.filter((to) => canFollow(from, to))));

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
    remembered: ngSets({ size, words, ready, due, length }, ngSize),
    closed,
    clockStep,
  };
}

function ticks(time: number): number {
  const whole = Math.round(time * TICKS);
  return Math.abs(time * TICKS - whole) < 1e-6 ? whole : time * TICKS;
}

/**
 * For heuristic pricing: of the arcs between customers whose windows are close in time, keeps those
 * among the `count` shortest out of their tail or into their head.
 */
export function keepShortArcs(network: Network, count: number): Network {
  const { size, ready, due, lag, length, successors } = network;
  const isTight = (from: number, to: number): boolean =>
    from > 0 && due[from] + lag[from * size + to] > ready[to];
  const outgoing: number[][] = successors.map(() => []);
  const incoming: number[][] = successors.map(() => []);
  successors.forEach((next, from) => {
    for (const to of next) {
      if (!isTight(from, to)) continue;
      outgoing[from].push(length[from * size + to]);
      incoming[to].push(length[from * size + to]);
    }
  });
  const longestKept = (lengths: number[]): number => Float64Array.from(lengths).sort()[count - 1] ?? Infinity;
  const [out, into] = [outgoing.map(longestKept), incoming.map(longestKept)];
  return {
    ...network,
    successors: successors.map((next, from) =>
      next.filter((to) => !isTight(from, to) || length[from * size + to] <= Math.max(out[from], into[to])),
    ),
  };
}

/** The `ngSize` nearest customers of each, itself counted, and all at distance 0, where a cycle might never end. */
export function ngSets(
  network: Pick<Network, "size" | "words" | "ready" | "due" | "length">,
  ngSize: number,
): Int32Array {
  const { size, words, ready, due, length } = network;
  const customers = Array.from({ length: size - 1 }, (_, index) => index + 1);
  const sets = new Int32Array(size * words);
  for (const node of customers) {
    // A route can return to a customer by way of this node only if their windows overlap.
    const nearest = customers
      .filter((other) => other !== node && ready[other] <= due[node] && ready[node] <= due[other])
      .sort((a, b) => length[node * size + a] - length[node * size + b])
      .filter((other, rank) => rank < ngSize - 1 || length[node * size + other] === 0);
    for (const other of nearest) sets[node * words + (other >> 5)] |= 1 << other;
  }
  return sets;
}

/** Whether the ng-set of `at` holds another customer, `node`. */
export function isRemembered({ remembered, words }: Network, at: number, node: number): boolean {
  return (remembered[at * words + (node >> 5)] & (1 << node)) !== 0;
}
