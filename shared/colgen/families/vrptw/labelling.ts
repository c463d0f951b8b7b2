/**
 * Labelling over ng-routes: Baldacci, Mingozzi and Roberti, "New Route Relaxation and Pricing Strategies for the
 * Vehicle Routing Problem", 2011. The ng-sets grow by decremental state-space relaxation, as in Martinelli, Pecin
 * and Poggi, "Efficient Elementary and Restricted Non-Elementary Route Pricing", 2014. Ours ignores capacity at first.
 */
import FlatQueue from "flatqueue";
import { EdgewiseError } from "../../../support/errors.ts";
import { isRemembered, type Network } from "./network.ts";

/** A path from the depot. */
interface Label {
  node: number;
  cost: number;
  time: number;
  load: number;
  /** Where the set of customers that it may not visit next starts in the memory pool. */
  memory: number;
  parent: Label | null;
  dominated: boolean;
}

export interface PathPool {
  /** Each is listed from its last customer. */
  paths: number[][];
  /** No route at all costs less than the limit. */
  proven: boolean;
  /** Another sweep will avoid some cycles that this one took. */
  widened: boolean;
}

const MAX_PATHS = 300;
const PATHS_THAT_WIDEN = 30;
const WINDOW_PARTS = 32;
const MAX_LABELS = 5_000_000;

/**
 * Exact labelling over ng-routes. Labels remember only the part of each ng-set that has been seen to
 * matter, which keeps them few; `bestPaths` widens that part when a path has a forbidden cycle.
 */
export class Labelling {
  private readonly network: Network;
  /** The undominated labels of each node after a sweep. */
  private labels: Label[][] = [];
  private readonly remembered: Int32Array;
  private tracksLoad = false;
  private pool = new Int32Array(1 << 16);
  private readonly queue = new FlatQueue<Label>();

  /** `remembered` starts as the smallest ng-sets, and may be shared with the opposite direction. */
  constructor(network: Network, remembered: Int32Array) {
    this.network = network;
    this.remembered = remembered;
  }

  /**
   * Extends labels in order of time. Alone, it ignores capacity, which keeps labels few and bounds
   * every route. Given such a sweep in the `opposite` direction, it honours capacity and cuts off
   * the labels that cannot end below `limit`.
   */
  sweep(prizes: Float64Array, limit: number, opposite?: Labelling): void {
    const { size, words, demand, ready, due, length, lag, successors, closed } = this.network;
    const { queue, remembered } = this;
    this.tracksLoad = opposite !== undefined;
    const capacity = opposite ? this.network.capacity : Infinity;
    const labels: Label[][] = Array.from({ length: size }, () => []);
    this.labels = labels;
    // A label that remembers nothing beats every dearer and later one, unless loads count. The cheapest
    // such label by each part of a window rejects most extensions before they are built.
    const blankCost = new Float64Array(size * WINDOW_PARTS).fill(Infinity);
    const partsPerTick = due.map((latest, node) => (WINDOW_PARTS - 1) / (latest - ready[node] + 1));
    this.pool.fill(0, 0, words);
    let free = words;
    queue.clear();
    queue.push({ node: 0, cost: 0, time: ready[0], load: 0, memory: 0, parent: null, dominated: false }, 0);

    for (let parent = queue.pop(); parent; parent = queue.pop()) {
      if (parent.dominated) continue;
      const next = successors[parent.node];
      const arcs = parent.node * size;
      const pool = this.reserve(free + next.length * words);
      for (let at = 0; at < next.length; at++) {
        const node = next[at];
        const cost = parent.cost + length[arcs + node] - prizes[node];
        if (cost >= blankCost[node * WINDOW_PARTS]) continue;
        const time = Math.max(ready[node], parent.time + lag[arcs + node]);
        const load = parent.load + demand[node];
        if (time > due[node] || time > due[0] || load > capacity) continue;
        const part = (time - ready[node]) * partsPerTick[node];
        if (cost >= blankCost[node * WINDOW_PARTS + (part | 0)]) continue;
        if (pool[parent.memory + (node >> 5)] & (1 << node)) continue;
        if (opposite && cost + prizes[node] + opposite.cheapestBy(node, -time) >= limit) continue;

        const step = Math.floor((time - ready[0]) / this.network.clockStep) * words;
        for (let word = 0; word < words; word++) {
          pool[free + word] =
            (pool[parent.memory + word] & remembered[node * words + word]) | closed[step + word];
        }
        pool[free + (node >> 5)] |= 1 << node;
        const label = { node, cost, time, load, memory: free, parent, dominated: false };
        if (!this.insert(labels[node], label)) continue;
        free += words;
        queue.push(label, time);
        if (opposite || !this.isBlank(label, step)) continue;
        for (let later = node * WINDOW_PARTS + Math.ceil(part); later < (node + 1) * WINDOW_PARTS; later++) {
          blankCost[later] = Math.min(blankCost[later], cost);
        }
      }
    }
  }

  /** The ng-routes of the last sweep that fit a vehicle and cost less than `limit` with the way home. */
  bestPaths(limit: number): PathPool {
    const { size, lag, due, length, capacity } = this.network;
    const total = ({ node, cost }: Label): number => cost + length[node * size];
    const closings = this.labels
      .flatMap((labels) =>
        labels.filter((label) => total(label) < limit && label.time + lag[label.node * size] <= due[0]),
      )
      .sort((a, b) => total(a) - total(b));
    const found: PathPool = { paths: [], proven: closings.length === 0, widened: false };
    for (let rank = 0; rank < closings.length && found.paths.length < MAX_PATHS; rank++) {
      const path: number[] = [];
      for (let at = closings[rank]; at.parent; at = at.parent) path.push(at.node);
      const cycles = this.forbiddenCycles(path);
      if (cycles.length === 0 && closings[rank].load <= capacity) found.paths.push(path);
      if (rank >= PATHS_THAT_WIDEN) continue;
      for (const [node, ...between] of cycles) {
        for (const other of between) this.remembered[other * this.network.words + (node >> 5)] |= 1 << node;
        found.widened = true;
      }
    }
    return found;
  }

  /** The least cost, with the way home, of any path of the last sweep. No route costs less. */
  leastCost(): number {
    const { size, length } = this.network;
    return this.labels.reduce(
      (least, [cheapest], node) => Math.min(least, (cheapest?.cost ?? Infinity) + length[node * size]),
      Infinity,
    );
  }

  /** Each return to a customer that the full ng-sets forbid: the customer, then those in between. */
  private forbiddenCycles(path: number[]): number[][] {
    const cycles: number[][] = [];
    path.forEach((node, first) => {
      let at = first + 1;
      while (at < path.length && isRemembered(this.network, path[at], node)) at++;
      if (path[at] === node) cycles.push(path.slice(first, at));
    });
    return cycles;
  }

  /** Whether a label remembers only its own node and the closed ones at `step`. */
  private isBlank({ memory, node }: Label, step: number): boolean {
    const { words, closed } = this.network;
    for (let word = 0; word < words; word++) {
      const own = word === node >> 5 ? 1 << node : 0;
      if (this.pool[memory + word] !== (closed[step + word] | own)) return false;
    }
    return true;
  }

  private cheapestBy(node: number, time: number): number {
    let least = Infinity;
    for (const label of this.labels[node]) if (label.time <= time && label.cost < least) least = label.cost;
    return least;
  }

  /** Keeps `rivals` in order of cost: only a cheaper label can dominate, and the cheapest most often does. */
  private insert(rivals: Label[], label: Label): boolean {
    let place = 0;
    for (; place < rivals.length && rivals[place].cost <= label.cost; place++) {
      if (this.covers(rivals[place], label)) return false;
    }
    let carried = label;
    for (let at = place; at < rivals.length; at++) {
      const rival = rivals[at];
      rival.dominated = this.covers(label, rival);
      if (rival.dominated) continue;
      rivals[place++] = carried;
      carried = rival;
    }
    rivals[place++] = carried;
    if (place < rivals.length) rivals.length = place;
    return true;
  }

  /** Whether `strong` can be extended in every way that `weak` can. */
  private covers(strong: Label, weak: Label): boolean {
    if (strong.time > weak.time) return false;
    if (this.tracksLoad && strong.load > weak.load) return false;
    const { pool } = this;
    for (let word = 0; word < this.network.words; word++) {
      if (pool[strong.memory + word] & ~pool[weak.memory + word]) return false;
    }
    return true;
  }

  private reserve(needed: number): Int32Array {
    if (needed <= this.pool.length) return this.pool;
    if (needed > MAX_LABELS * this.network.words) {
      throw new EdgewiseError(
        "limit",
        "limit-exceeded",
        `Pricing needs more than ${MAX_LABELS} labels. Use smaller ng-sets or narrower time windows.`,
      );
    }
    const larger = new Int32Array(2 * needed);
    larger.set(this.pool);
    this.pool = larger;
    return larger;
  }
}
