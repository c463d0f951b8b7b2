import { Work } from "../../../support/work.ts";
import { type EdgeList, withoutRepeats } from "../edge-list.ts";
import { FIXED, type Ring } from "../ring.ts";
import { Clusters } from "./clusters.ts";
import { OneTree } from "./one-tree.ts";

/** The step, as a multiple of Polyak's, falls evenly in ratio from the first to the last. */
const FIRST_STEP = 1.2;
const LAST_STEP = 0.015;
const MOMENTUM = 0.8;
const MOST_STEPS = 1000;
const STEPS_PER_NODE = 6;
/** Pricing all edges may take this share of the work, in at most this many rounds. */
const PRICING_SHARE = 0.35;
const MOST_PRICINGS = 6;
const SETUP_NODE_NS = 120;
const STEP_NODE_NS = 22;
const LISTED_EDGE_NS = 12;

/** Tolls and edges that point to good tours, and the bound that they prove. */
export interface Relaxation {
  /** Over all edges. -Infinity while none is known. */
  bound: number;
  tolls: Float64Array;
  edges: EdgeList;
}

/**
 * Held and Karp's ascent: tolls rise at nodes that the cheapest 1-tree uses too often. It climbs over
 * the short list of edges, and now and then prices all edges, which alone gives a bound and adds those
 * that the list lacked. `upper` is the length of some tour.
 */
export function ascend(ring: Ring, found: Relaxation, upper: number, pricingMs: number, work: Work): void {
  const { size } = ring;
  const tree = new OneTree(ring);
  const overdraftMs = work.remainingMs;
  const price = (): void => {
    // Given up halfway, a pricing proves nothing, so it may run past the share.
    const value = tree.overAll(found.tolls, new Work(work.remainingMs + overdraftMs, work));
    found.bound = Math.max(found.bound, value ?? -Infinity);
    found.edges.addAll(tree.edges);
    found.edges = withoutRepeats(found.edges, size);
    work.spend(found.edges.count * LISTED_EDGE_NS);
  };
  const settled = (): boolean => found.bound > ring.longest || ring.provenBy(found.bound) >= upper;
  const tolls = found.tolls.slice();
  const before = work.usedMs;
  let best = tree.among(found.edges, tolls, work);
  const stepMs = work.usedMs - before + (size * STEP_NODE_NS) / 1e6;
  if (tree.edges.count < size || ring.provenBy(best) >= upper) {
    price();
    if (settled()) return;
    best = tree.among(found.edges, tolls, work);
  }
  const height = heightOf(tree.edges);
  const clusters = new Clusters(tree.edges, size);
  work.spend(size * SETUP_NODE_NS);
  const pricings = Math.max(
    1,
    Math.min(MOST_PRICINGS, Math.floor((work.remainingMs * PRICING_SHARE) / pricingMs)),
  );
  const affordable = (work.remainingMs - pricings * pricingMs) / stepMs;
  const steps = Math.floor(Math.min(affordable, MOST_STEPS, STEPS_PER_NODE * size) / pricings);
  const pushes = new Float64Array(size);
  const direction = new Float64Array(size);
  // Leaving a cluster and entering it can differ in cost, so each has its own push.
  const middle = ring.doubled ? size / 2 : size;
  for (let round = 0; round < pricings && !settled(); round++) {
    if (round > 0) best = tree.among(found.edges, found.tolls, work);
    if (round > 0) tree.among(found.edges, tolls, work);
    for (let step = 0; step < steps; step++) {
      let slope = clusters.spread(tree.excess, pushes, 0, middle);
      if (ring.doubled) slope += clusters.spread(tree.excess, pushes, middle, size);
      if (slope === 0) break;
      const progress = (round + step / steps) / pricings;
      // A very poor tour, or one over a missing arc, says nothing of how far there is to climb.
      const room = Math.min(upper - best, Math.max(height, Math.abs(best)) / 2);
      const length = (FIRST_STEP * (LAST_STEP / FIRST_STEP) ** progress * room) / slope;
      for (let node = 0; node < size; node++) {
        direction[node] = MOMENTUM * direction[node] + (1 - MOMENTUM) * pushes[node];
        tolls[node] += length * direction[node];
      }
      work.spend(size * STEP_NODE_NS);
      const value = tree.among(found.edges, tolls, work);
      if (value < best) continue;
      best = value;
      found.tolls.set(tolls);
    }
    price();
  }
}

function heightOf({ count, costs }: EdgeList): number {
  let height = 0;
  for (let edge = 0; edge < count; edge++) if (costs[edge] > FIXED) height += Math.abs(costs[edge]);
  return height;
}
