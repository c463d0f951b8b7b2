import FlatQueue from "flatqueue";
import { sequence } from "../../../graph/adjacency.ts";
import { Shortlist } from "../../../graph/costs.ts";
import { SparseCosts } from "../../../graph/sparse-costs.ts";
import type { Work } from "../../../support/work.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";

const CHEAPEST = 14;
/** The share of the stops after which their pace tells whether the work will last. */
const PACED_FROM = 0.05;
const LIST_NS = 400;
const ARC_NS = 7;
const QUEUE_NS = 90;

interface Assignment {
  /** Under these, no arc costs less than 0, and the assigned ones cost exactly that. */
  penalties: Float64Array;
  /** The stop after each stop. */
  successors: Int32Array;
}

/**
 * Gives each stop of a doubled graph its own successor at the least total cost, by shortest augmenting
 * paths. Where costs are far from symmetric this is nearly a tour, and its duals nearly the best penalties.
 */
export function assign(graph: SymmetricInstance, work: Work): Assignment | "impossible" | "unfinished" {
  const assigner = new Assigner(graph, work);
  const stops = graph.size / 2;
  for (let source = 0; source < stops; source++) {
    // Later stops cost more, so work that runs ahead of an even pace cannot finish.
    if (source > stops * PACED_FROM && work.remainingMs * source < work.usedMs * (stops - source))
      return "unfinished";
    if (!assigner.place(source)) return work.exhausted ? "unfinished" : "impossible";
  }
  return assigner;
}

class Assigner {
  readonly penalties: Float64Array;
  readonly successors: Int32Array;
  private readonly graph: SymmetricInstance;
  private readonly work: Work;
  private readonly stops: number;
  private readonly choicesOf: (from: number) => Int32Array;
  /** Each stop's few cheapest arcs, and the least that any other can cost. */
  private readonly cheapest: Int32Array;
  private readonly list = new Shortlist(CHEAPEST);
  private readonly floors: Float64Array;
  private readonly owners: Int32Array;
  private readonly distances: Float64Array;
  private readonly reachedFrom: Int32Array;
  private readonly settled: Uint8Array;
  /** Holds stops to settle and, as `stops + stop`, those whose dearer arcs are still to be tried. */
  private readonly queue = new FlatQueue<number>();
  private readonly touched: number[] = [];
  /** The nearest stop without an owner so far. Nothing beyond it needs to be queued. */
  private target = -1;
  private reach = Infinity;

  constructor(graph: SymmetricInstance, work: Work) {
    const stops = graph.size / 2;
    this.graph = graph;
    this.work = work;
    this.stops = stops;
    this.choicesOf = choices(graph);
    this.penalties = new Float64Array(graph.size);
    this.successors = new Int32Array(stops).fill(-1);
    this.owners = new Int32Array(stops).fill(-1);
    this.distances = new Float64Array(stops).fill(Infinity);
    this.cheapest = new Int32Array(stops * CHEAPEST);
    this.floors = new Float64Array(stops);
    this.reachedFrom = new Int32Array(stops);
    this.settled = new Uint8Array(stops);
  }

  /** Finds the next stop a successor, moving others' as needed. False if there is none, or no work left. */
  place(source: number): boolean {
    const { stops, penalties, successors, owners, distances, settled, queue, touched } = this;
    this.listCheapest(source);
    this.target = -1;
    this.reach = Infinity;
    queue.clear();
    this.open(source, 0);
    while ((queue.peekValue() ?? Infinity) < this.reach) {
      if (this.work.exhausted) return false;
      const item = queue.pop() ?? 0;
      if (item >= stops) {
        const from = item - stops;
        this.relax(from, from === source ? 0 : distances[successors[from]], this.choicesOf(from));
      } else if (!settled[item]) {
        settled[item] = 1;
        this.open(owners[item], distances[item]);
      }
    }
    if (this.target < 0) return false;
    penalties[source] -= this.reach;
    for (const to of touched.splice(0)) {
      if (settled[to]) {
        penalties[owners[to]] -= this.reach - distances[to];
        penalties[stops + to] += this.reach - distances[to];
      }
      settled[to] = 0;
      distances[to] = Infinity;
    }
    for (let to = this.target; to >= 0; ) {
      const from = this.reachedFrom[to];
      owners[to] = from;
      [successors[from], to] = [to, successors[from]];
    }
    return true;
  }

  private listCheapest(from: number): void {
    const { list } = this;
    list.clear();
    const options = this.choicesOf(from);
    for (let slot = 0; slot < options.length; slot++)
      list.offer(options[slot], this.graph.arcCost(from, options[slot]));
    // The stop itself fills a short row: that arc is barred.
    this.cheapest.set(list.items.fill(from, list.length), from * CHEAPEST);
    this.floors[from] = list.limit;
    this.work.spend(LIST_NS + options.length * ARC_NS);
  }

  /** Arrival penalties are never negative, so the dearer arcs can wait until the search gets that far. */
  private open(from: number, distance: number): void {
    this.relax(from, distance, this.cheapest.subarray(from * CHEAPEST, (from + 1) * CHEAPEST));
    const farther = distance + this.penalties[from] + this.floors[from];
    if (farther < this.reach) this.queue.push(this.stops + from, farther);
  }

  private relax(from: number, base: number, options: Int32Array): void {
    const { graph, stops, penalties, distances, touched } = this;
    const queued = touched.length;
    for (let slot = 0; slot < options.length; slot++) {
      const to = options[slot];
      const cost = graph.arcCost(from, to);
      const distance = base + penalties[from] + cost + penalties[stops + to];
      if (distance >= this.reach || distance >= distances[to] || this.settled[to] || cost >= graph.missing)
        continue;
      distances[to] = distance;
      this.reachedFrom[to] = from;
      touched.push(to);
      if (this.owners[to] >= 0) this.queue.push(to, distance);
      else [this.target, this.reach] = [to, distance];
    }
    this.work.spend(options.length * ARC_NS + (touched.length - queued + 1) * QUEUE_NS);
  }
}

/** Karp's patching: joins each subtour of an assignment to another by the cheapest swap of successors. */
export function patchedCycle(graph: SymmetricInstance, successors: Int32Array, work: Work): Int32Array {
  const stops = successors.length;
  const choicesOf = choices(graph);
  const owners = new Int32Array(stops);
  const subtourOf = new Int32Array(stops).fill(-1);
  const subtours: number[][] = [];
  for (let first = 0; first < stops; first++) {
    if (subtourOf[first] < 0) subtours.push([]);
    for (let stop = first; subtourOf[stop] < 0; stop = successors[stop]) {
      subtourOf[stop] = subtours.length - 1;
      owners[successors[stop]] = stop;
      subtours[subtours.length - 1].push(stop);
    }
  }
  const waiting = new FlatQueue<number[]>();
  for (const subtour of subtours) waiting.push(subtour, subtour.length);
  for (let left = subtours.length; left > 1; ) {
    const queuedLength = waiting.peekValue();
    const subtour = waiting.pop() ?? [];
    if (subtour.length !== queuedLength) continue;
    let [price, inner, outer] = [Infinity, -1, -1];
    const consider = (a: number, b: number): void => {
      const kept = graph.arcCost(a, successors[a]) + graph.arcCost(b, successors[b]);
      const swap = graph.arcCost(a, successors[b]) + graph.arcCost(b, successors[a]) - kept;
      if (swap < price) [price, inner, outer] = [swap, a, b];
    };
    const own = subtourOf[subtour[0]];
    for (const a of subtour) {
      const options = choicesOf(a);
      for (const to of options) if (subtourOf[to] !== own) consider(a, owners[to]);
      work.spend(options.length * 4 * ARC_NS);
    }
    // With no arc out of the subtour, any swap will do: the search has to mend it.
    for (let b = 0; inner < 0; b++) if (subtourOf[b] !== own) for (const a of subtour) consider(a, b);
    [successors[inner], successors[outer]] = [successors[outer], successors[inner]];
    for (const stop of [inner, outer]) owners[successors[stop]] = stop;
    const joined = subtours[subtourOf[outer]];
    for (const stop of subtour) {
      subtourOf[stop] = subtourOf[outer];
      joined.push(stop);
    }
    waiting.push(joined, joined.length);
    left--;
  }
  const cycle = new Int32Array(graph.size);
  for (let place = 0, stop = 0; place < graph.size; stop = successors[stop]) {
    cycle[place++] = stops + stop;
    cycle[place++] = stop;
  }
  return cycle;
}

/** The stops that may follow a stop. */
function choices({ costs, size, dummy }: SymmetricInstance): (from: number) => Int32Array {
  const all = sequence(size / 2);
  if (!(costs instanceof SparseCosts)) return () => all;
  const { offsets, targets } = costs.outgoing;
  return (from) => {
    if (from === dummy) return all;
    const listed = targets.subarray(offsets[from], offsets[from + 1]);
    return dummy < 0 ? listed : Int32Array.from([...listed, dummy]);
  };
}
