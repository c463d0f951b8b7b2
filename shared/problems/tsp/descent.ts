import type { Work } from "../../support/work.ts";
import type { Exchange } from "./exchange.ts";
import type { Guide } from "./guide.ts";
import type { Ring } from "./ring.ts";

const STEP_NS = 14;

/**
 * Lin and Kernighan's sequential search: cut an edge, tie a candidate, cut again, for as long as the
 * running gain stays positive. Whether the result is a tour is asked only of chains that would gain.
 */
export class Descent {
  private readonly ring: Ring;
  private readonly guide: Guide;
  private readonly exchange: Exchange;
  /** The most edges that one move replaces. */
  depth: number;
  private readonly path = new Int32Array(64);
  /** The running gain after each cut. */
  private readonly gains = new Float64Array(32);
  private readonly queue: Int32Array;
  private readonly queued: Uint8Array;
  private head = 0;
  private waiting = 0;
  private steps = 0;

  constructor(ring: Ring, guide: Guide, exchange: Exchange, depth: number) {
    this.ring = ring;
    this.guide = guide;
    this.exchange = exchange;
    this.depth = depth;
    this.queue = new Int32Array(ring.size);
    this.queued = new Uint8Array(ring.size);
  }

  wake(node: number): void {
    if (this.queued[node]) return;
    this.queued[node] = 1;
    this.queue[(this.head + this.waiting++) % this.queue.length] = node;
  }

  /** Improves the exchange's tour around the woken nodes, and returns the total gain. */
  run(work: Work): number {
    const { exchange } = this;
    let total = 0;
    while (this.waiting > 0 && !work.exhausted) {
      const node = this.queue[this.head];
      this.head = (this.head + 1) % this.queue.length;
      this.waiting--;
      this.queued[node] = 0;
      if (this.begin(node, exchange.tour.next(node)) || this.begin(node, exchange.tour.previous(node))) {
        total += exchange.gain();
        exchange.apply();
        for (let end = 0; end < 2 * exchange.cuts; end++) this.wake(exchange.nodes[end]);
      }
      work.spend(exchange.spentNs + (this.steps + 2) * (STEP_NS + 2 * this.ring.costs.costNs));
      exchange.spentNs = 0;
      this.steps = 0;
    }
    return total;
  }

  private begin(node: number, neighbour: number): boolean {
    const { tolls } = this.guide;
    this.path[0] = neighbour;
    this.path[1] = node;
    this.gains[1] = this.ring.cost(node, neighbour) + tolls[node] + tolls[neighbour];
    return this.extend(1);
  }

  /** Tries each way to add one more cut to a chain of `cuts`. True leaves a gaining move planned. */
  private extend(cuts: number): boolean {
    const { path, gains, ring, exchange } = this;
    const { width, targets, costs, tolls } = this.guide;
    const { tour } = exchange;
    const first = path[0];
    const loose = path[2 * cuts - 1];
    for (let entry = loose * width; entry < (loose + 1) * width; entry++) {
      const tied = gains[cuts] - costs[entry];
      if (!(tied > 0)) break;
      const target = targets[entry];
      if (tour.has(loose, target)) continue;
      for (let side = 0; side < 2; side++) {
        const freed = side === 0 ? tour.next(target) : tour.previous(target);
        if (this.isCut(cuts, target, freed)) continue;
        this.steps++;
        const gain = tied + ring.cost(target, freed) + tolls[target] + tolls[freed];
        if (gain === -Infinity) continue;
        path[2 * cuts] = target;
        path[2 * cuts + 1] = freed;
        if (freed !== first && gain > ring.cost(freed, first) + tolls[freed] + tolls[first]) {
          exchange.plan(path, 0, 2 * cuts + 2);
          if (exchange.trace() === 1 && exchange.gain() > 0) return true;
        }
        gains[cuts + 1] = gain;
        if (cuts + 1 < this.depth && this.extend(cuts + 1)) return true;
      }
    }
    return false;
  }

  private isCut(cuts: number, a: number, b: number): boolean {
    const { path } = this;
    for (let step = 0; step < 2 * cuts; step++) if (path[step] === a && path[step ^ 1] === b) return true;
    return false;
  }
}
