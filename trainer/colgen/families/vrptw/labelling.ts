import FlatQueue from "flatqueue";
import { EdgewiseError } from "../../../../shared/support/errors.ts";
import type { Network } from "./network.ts";

/**
 * What a label must also be no worse in, beyond cost and time, to dominate another.
 * - `quick`: nothing. It finds good routes and proves nothing.
 * - `uncapacitated`: its ng-memory. Capacity is ignored, so the result bounds every route.
 * - `exact`: its ng-memory and load.
 */
export type Rigour = "quick" | "uncapacitated" | "exact";

/** A path from the depot. */
export interface Label {
  node: number;
  cost: number;
  time: number;
  load: number;
  /** Where the set of customers that it may not visit next starts in the memory pool. */
  memory: number;
  parent: Label | null;
  dominated: boolean;
}

const MAX_LABELS = 5_000_000;

export class Labelling {
  readonly network: Network;
  /** The undominated labels of each node after a sweep. */
  labels: Label[][] = [];
  private pool = new Int32Array(1 << 16);
  private readonly queue = new FlatQueue<Label>();

  constructor(network: Network) {
    this.network = network;
  }

  /**
   * Extends labels in order of time. A customer with a prize of minus infinity is never visited.
   * With `opposite`, an uncapacitated sweep in the other direction, hopeless labels are cut off.
   */
  sweep(prizes: Float64Array, rigour: Rigour, opposite?: Labelling): void {
    const { size, words, demand, ready, due, length, lag, successors, remembered, closed } = this.network;
    const { queue } = this;
    const capacity = rigour === "uncapacitated" ? Infinity : this.network.capacity;
    const labels: Label[][] = Array.from({ length: size }, () => []);
    this.labels = labels;
    // Most arcs arrive before the window opens, so one number a node rejects most quick extensions.
    const costAtOpening = new Float64Array(size).fill(Infinity);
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
        if (cost >= costAtOpening[node]) continue;
        const time = Math.max(ready[node], parent.time + lag[arcs + node]);
        const load = parent.load + demand[node];
        if (time > due[node] || time > due[0] || load > capacity) continue;
        if (pool[parent.memory + (node >> 5)] & (1 << node)) continue;
        if (opposite && cost + prizes[node] + opposite.cheapestBy(node, -time) >= 0) continue;

        const step = Math.floor((time - ready[0]) / this.network.clockStep) * words;
        for (let word = 0; word < words; word++) {
          pool[free + word] =
            (pool[parent.memory + word] & remembered[node * words + word]) | closed[step + word];
        }
        pool[free + (node >> 5)] |= 1 << node;
        const label = { node, cost, time, load, memory: free, parent, dominated: false };
        if (!this.insert(labels[node], label, rigour)) continue;
        free += words;
        queue.push(label, time);
        if (rigour === "quick" && time === ready[node]) costAtOpening[node] = cost;
      }
    }
  }

  /** The reduced cost of going home from `label`; infinite if it comes too late. */
  closingCost({ node, time, cost }: Label): number {
    const { size, lag, due, length } = this.network;
    return time + lag[node * size] <= due[0] ? cost + length[node * size] : Infinity;
  }

  private cheapestBy(node: number, time: number): number {
    let least = Infinity;
    for (const label of this.labels[node]) if (label.time <= time && label.cost < least) least = label.cost;
    return least;
  }

  /** Keeps `rivals` in order of cost: only a cheaper label can dominate, and the cheapest most often does. */
  private insert(rivals: Label[], label: Label, rigour: Rigour): boolean {
    let place = 0;
    for (; place < rivals.length && rivals[place].cost <= label.cost; place++) {
      if (this.covers(rivals[place], label, rigour)) return false;
    }
    let carried = label;
    for (let at = place; at < rivals.length; at++) {
      const rival = rivals[at];
      rival.dominated = this.covers(label, rival, rigour);
      if (rival.dominated) continue;
      rivals[place++] = carried;
      carried = rival;
    }
    rivals[place++] = carried;
    if (place < rivals.length) rivals.length = place;
    return true;
  }

  /** Whether `strong` can be extended in every way that `weak` can. */
  private covers(strong: Label, weak: Label, rigour: Rigour): boolean {
    if (strong.time > weak.time) return false;
    if (rigour === "quick") return true;
    if (rigour === "exact" && strong.load > weak.load) return false;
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
