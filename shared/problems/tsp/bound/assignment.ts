import { identity } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";
import type { Ring } from "../ring.ts";

const ENTRY_NS = 3;

interface Assignment {
  /** Under these, no arc costs less than 0, and the assigned ones cost exactly that. */
  tolls: Float64Array;
  /** The stop after each stop. */
  successors: Int32Array;
}

/**
 * Gives each stop of a doubled ring its own successor at the least total cost, by shortest augmenting
 * paths. Where costs are far from symmetric this is nearly a tour, and its duals nearly the best tolls.
 * null if the work ran out first.
 */
export function assign(ring: Ring, work: Work): Assignment | null {
  const stops = ring.size / 2;
  const tolls = new Float64Array(ring.size);
  const successors = new Int32Array(stops).fill(-1);
  const owners = new Int32Array(stops).fill(-1);
  const distances = new Float64Array(stops);
  const reachedFrom = new Int32Array(stops);
  /** The stops not yet settled come first. */
  const open = identity(stops);
  for (let source = 0; source < stops; source++) {
    if (work.exhausted) return null;
    distances.fill(Infinity);
    let openCount = stops;
    let reach = 0;
    let target = -1;
    for (let from = source; from >= 0; from = owners[target]) {
      const base = reach + tolls[from];
      let nearest = 0;
      reach = Infinity;
      for (let slot = 0; slot < openCount; slot++) {
        const to = open[slot];
        const distance = base + ring.arcCost(from, to) + tolls[stops + to];
        if (distance < distances[to]) {
          distances[to] = distance;
          reachedFrom[to] = from;
        }
        if (distances[to] < reach || (distances[to] === reach && owners[to] < 0)) {
          reach = distances[to];
          nearest = slot;
        }
      }
      work.spend(openCount * (ENTRY_NS + ring.costs.costNs));
      target = open[nearest];
      open[nearest] = open[--openCount];
      open[openCount] = target;
    }
    tolls[source] -= reach;
    for (const to of open.subarray(openCount + 1)) {
      tolls[owners[to]] -= reach - distances[to];
      tolls[stops + to] += reach - distances[to];
    }
    while (target >= 0) {
      const from = reachedFrom[target];
      owners[target] = from;
      [successors[from], target] = [target, successors[from]];
    }
  }
  return { tolls, successors };
}

/** Karp's patching: joins each loop of an assignment to the longest by the cheapest swap of successors. */
export function patchedCycle(ring: Ring, successors: Int32Array, work: Work): Int32Array {
  const stops = successors.length;
  const seen = new Uint8Array(stops);
  const loops: number[][] = [];
  for (let first = 0; first < stops; first++) {
    if (!seen[first]) loops.push([]);
    for (let stop = first; !seen[stop]; stop = successors[stop]) {
      seen[stop] = 1;
      loops[loops.length - 1].push(stop);
    }
  }
  const [joined, ...others] = loops.sort((a, b) => b.length - a.length);
  const costs = new Float64Array(stops).map((_, stop) => ring.arcCost(stop, successors[stop]));
  for (const loop of others) {
    let [price, inner, outer] = [Infinity, -1, -1];
    for (const a of loop) {
      for (const b of joined) {
        const swap = ring.arcCost(a, successors[b]) + ring.arcCost(b, successors[a]) - costs[a] - costs[b];
        if (swap < price) [price, inner, outer] = [swap, a, b];
      }
    }
    work.spend(loop.length * joined.length * (ENTRY_NS + 2 * ring.costs.costNs));
    [successors[inner], successors[outer]] = [successors[outer], successors[inner]];
    for (const stop of [inner, outer]) costs[stop] = ring.arcCost(stop, successors[stop]);
    for (const stop of loop) joined.push(stop);
  }
  const cycle = new Int32Array(ring.size);
  for (let place = 0, stop = 0; place < ring.size; stop = successors[stop]) {
    cycle[place++] = stops + stop;
    cycle[place++] = stop;
  }
  return cycle;
}
