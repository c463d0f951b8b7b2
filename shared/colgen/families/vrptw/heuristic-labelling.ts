import { isRemembered, type Network } from "./network.ts";

const MAX_SLOTS = 256;
const DEPOT_STATE = 0;

/**
 * Heuristic labelling with no queue and no allocation. Each customer's window is cut into slots, and
 * each slot keeps only its cheapest path. It finds good routes and proves nothing.
 */
export class HeuristicLabelling {
  private readonly network: Network;
  private readonly slotsPerTick: number;
  /** A customer's states are consecutive; `stateBase[node] + slot` is its state in a slot. */
  private readonly stateBase: Int32Array;
  private readonly firstState: Int32Array;
  private readonly lastState: Int32Array;
  private readonly nodeOf: Int32Array;
  private readonly statesInTimeOrder: Int32Array;
  /** The arcs on which the time of leaving matters, by tail. The rest arrive before their head opens. */
  private readonly firstArc: Int32Array;
  private readonly arcHead: Int32Array;
  private readonly arcLength: Float64Array;
  /** The latest start at the tail that still meets the head's window. */
  private readonly arcDeadline: Float64Array;
  /** For each customer, the cost of arriving that a path no later than now has already beaten. */
  private readonly toBeat: Float64Array;
  private readonly cost: Float64Array;
  private readonly time: Float64Array;
  private readonly load: Float64Array;
  private readonly parent: Int32Array;
  /** The cheapest state of each node so far, or the depot's. */
  private readonly cheapest: Int32Array;
  /** The cheapest states of nodes whose windows have passed, and the running minimum of their costs. */
  private readonly passed: Int32Array;
  private readonly leastPassed: Float64Array;

  constructor(network: Network) {
    const { size, ready, due, lag, successors } = network;
    this.network = network;
    const shortestLags = successors.map((next, from) =>
      next.reduce((least, to) => Math.min(least, lag[from * size + to]), lag[from * size]),
    );
    const typicalLag = shortestLags.reduce((sum, shortest) => sum + shortest) / size;
    const slotTicks = Math.max(1, typicalLag, (due[0] - ready[0]) / MAX_SLOTS);
    this.slotsPerTick = 1 / slotTicks;
    this.stateBase = new Int32Array(size);
    this.firstState = new Int32Array(size);
    this.lastState = new Int32Array(size);
    const nodes = [0];
    for (let node = 1; node < size; node++) {
      const first = this.slotAt(Math.min(due[0], Math.max(ready[node], ready[0])));
      this.firstState[node] = nodes.length;
      this.stateBase[node] = nodes.length - first;
      const last = Math.max(first, this.slotAt(Math.min(due[node], due[0])));
      for (let slot = first; slot <= last; slot++) nodes.push(node);
      this.lastState[node] = nodes.length - 1;
    }
    this.nodeOf = Int32Array.from(nodes);
    const slotOf = (state: number): number => state - this.stateBase[nodes[state]];
    this.statesInTimeOrder = Int32Array.from(nodes.keys())
      .slice(1)
      .sort((a, b) => slotOf(a) - slotOf(b));
    const isTight = (from: number, to: number): boolean =>
      from === 0 || due[from] + Math.max(slotTicks, lag[from * size + to]) > ready[to];
    const deadline = (arc: number): number => due[arc % size] - lag[arc];
    const arcs: number[] = [];
    this.firstArc = new Int32Array(size + 1);
    successors.forEach((next, from) => {
      const own = Array.from(
        next.filter((to) => isTight(from, to)),
        (to) => from * size + to,
      );
      this.firstArc[from + 1] = arcs.push(...own.sort((a, b) => deadline(b) - deadline(a)));
    });
    this.arcHead = Int32Array.from(arcs, (arc) => arc % size);
    this.arcLength = Float64Array.from(arcs, (arc) => network.length[arc]);
    this.arcDeadline = Float64Array.from(arcs, deadline);
    this.toBeat = new Float64Array(size);
    this.cost = new Float64Array(nodes.length);
    this.time = new Float64Array(nodes.length);
    this.load = new Float64Array(nodes.length);
    this.parent = new Int32Array(nodes.length);
    this.cheapest = new Int32Array(size);
    this.passed = new Int32Array(size);
    this.leastPassed = new Float64Array(size + 1).fill(Infinity);
  }

  /**
   * Up to `count` paths that cost less than `limit` with the way home, cheapest first, each listed from
   * its last customer. A customer with a prize of minus infinity is never visited.
   */
  bestPaths(prizes: Float64Array, limit: number, count: number): number[][] {
    const { size, lag, due, length } = this.network;
    const { cost, time, nodeOf, parent } = this;
    this.sweep(prizes);
    const closings: { state: number; cost: number }[] = [];
    for (let node = 1; node < size; node++) {
      const state = this.cheapest[node];
      const total = cost[state] + length[node * size];
      if (state === DEPOT_STATE || total >= limit || time[state] + lag[node * size] > due[0]) continue;
      closings.push({ state, cost: total });
    }
    return closings
      .sort((a, b) => a.cost - b.cost)
      .slice(0, count)
      .map(({ state }) => {
        const path: number[] = [];
        for (let at = state; at !== DEPOT_STATE; at = parent[at]) path.push(nodeOf[at]);
        return path;
      });
  }

  private sweep(prizes: Float64Array): void {
    const { cost, nodeOf, cheapest, statesInTimeOrder, passed, leastPassed } = this;
    cost.fill(Infinity);
    cheapest.fill(DEPOT_STATE);
    for (let node = 0; node < prizes.length; node++)
      this.toBeat[node] = prizes[node] > -Infinity ? Infinity : -Infinity;
    cost[DEPOT_STATE] = 0;
    this.time[DEPOT_STATE] = this.network.ready[0];
    this.extend(DEPOT_STATE, -1, prizes);
    let passedCount = 0;
    for (let at = 0; at < statesInTimeOrder.length; at++) {
      const state = statesInTimeOrder[at];
      const node = nodeOf[state];
      if (prizes[node] === -Infinity) continue;
      if (state === this.firstState[node]) this.open(state, prizes[node], passedCount);
      if (cost[state] < (cheapest[node] === DEPOT_STATE ? Infinity : cost[cheapest[node]])) {
        cheapest[node] = state;
        this.toBeat[node] = cost[state] + prizes[node];
        this.extend(state, state - this.stateBase[node], prizes);
      }
      if (state !== this.lastState[node] || cheapest[node] === DEPOT_STATE) continue;
      passed[passedCount] = cheapest[node];
      leastPassed[passedCount + 1] = Math.min(leastPassed[passedCount], cost[cheapest[node]]);
      passedCount++;
    }
  }

  /** Reaches a customer at its opening from the best of the customers whose windows have passed. */
  private open(state: number, prize: number, passedCount: number): void {
    const { size, length, lag, ready, demand, capacity } = this.network;
    const { cost, time, load, nodeOf, passed, leastPassed } = this;
    const node = nodeOf[state];
    let toBeat = cost[state] + prize;
    for (let at = passedCount; at > 0 && leastPassed[at] < toBeat; at--) {
      const from = passed[at - 1];
      // Lengths are symmetric, and this row of them stays in the cache.
      const arrival = cost[from] + length[node * size + nodeOf[from]];
      if (arrival >= toBeat || load[from] + demand[node] > capacity) continue;
      if (time[from] + lag[nodeOf[from] * size + node] > ready[node]) continue;
      toBeat = arrival;
      this.reach(state, from, arrival - prize, ready[node]);
    }
  }

  private extend(from: number, slot: number, prizes: Float64Array): void {
    const { ready, due, demand, capacity } = this.network;
    const { cost, arcHead, arcLength, arcDeadline, toBeat } = this;
    const costHere = cost[from];
    const timeHere = this.time[from];
    const room = capacity - this.load[from];
    const end = this.firstArc[this.nodeOf[from] + 1];
    for (let arc = this.firstArc[this.nodeOf[from]]; arc < end && timeHere <= arcDeadline[arc]; arc++) {
      const node = arcHead[arc];
      const arrival = costHere + arcLength[arc];
      if (arrival >= toBeat[node]) continue;
      const start = Math.max(ready[node], due[node] - arcDeadline[arc] + timeHere);
      // A path only ever moves to a later slot, so a state never changes once it has been extended.
      const state = this.stateBase[node] + Math.max(slot + 1, this.slotAt(start));
      const total = arrival - prizes[node];
      if (state > this.lastState[node] || total >= cost[state] || demand[node] > room) continue;
      if (this.remembers(from, node)) continue;
      this.reach(state, from, total, start);
      if (state === this.firstState[node]) toBeat[node] = arrival;
    }
  }

  private reach(state: number, from: number, cost: number, time: number): void {
    this.cost[state] = cost;
    this.time[state] = time;
    this.load[state] = this.load[from] + this.network.demand[this.nodeOf[state]];
    this.parent[state] = from;
  }

  /** Whether the path to `state` visited `node`, and every ng-set since has held it. */
  private remembers(state: number, node: number): boolean {
    for (let at = state; ; at = this.parent[at]) {
      if (this.nodeOf[at] === node) return true;
      if (!isRemembered(this.network, this.nodeOf[at], node)) return false;
    }
  }

  private slotAt(time: number): number {
    return ((time - this.network.ready[0]) * this.slotsPerTick) | 0;
  }
}
