import { PointCosts } from "../../../graph/point-costs.ts";
import { Work } from "../../../support/work.ts";
import type { EdgeList } from "../edge-list.ts";
import { FIXED, type Ring } from "../ring.ts";
import { Clusters } from "./clusters.ts";
import { OneTree } from "./one-tree.ts";

/** The step, as a multiple of Polyak's, falls evenly in ratio from the first to the last. */
const FIRST_STEP = 1.2;
const WARM_STEP = 0.2;
const LAST_STEP = 0.015;
const MOMENTUM = 0.8;
const MOST_STEPS = 1000;
const STEPS_PER_NODE = 6;
/** Pricing all edges may take this share of the work, in at most this many rounds. */
const PRICING_SHARE = 0.35;
const MOST_PRICINGS = 6;
const LEVELLING_STEPS = 4;
const LEVELLING_EDGE_NS = 3;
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

interface AscentPlan {
  /** The length of some tour. */
  upper: number;
  /** What it should cost to price all edges once. */
  pricingMs: number;
  /** Whether the tolls are nearly right already. */
  warm: boolean;
}

/**
 * Held and Karp's ascent: tolls rise at nodes that the cheapest 1-tree uses too often. It climbs over
 * the short list of edges, and now and then prices all edges, which alone gives a bound and adds those
 * that the list lacked.
 */
export function ascend(ring: Ring, found: Relaxation, plan: AscentPlan, work: Work): void {
  const { upper, pricingMs } = plan;
  const firstStep = plan.warm ? WARM_STEP : FIRST_STEP;
  const { size } = ring;
  const tree = new OneTree(ring);
  const overdraftMs = work.remainingMs;
  const price = (): void => {
    // Given up halfway, a pricing proves nothing, so it may run past the share.
    const value = tree.overAll(found.tolls, new Work(work.remainingMs + overdraftMs, work));
    found.bound = Math.max(found.bound, value ?? -Infinity);
    found.edges.addAll(tree.edges);
    found.edges.dropRepeats(size);
    work.spend(found.edges.count * LISTED_EDGE_NS);
  };
  const settled = (): boolean => found.bound > ring.longest || ring.provenBy(found.bound) >= upper;
  // The hinge's arrival node has free edges to all, and would be the hub of every tree.
  if (ring.doubled && ring.hinge >= 0) found.tolls[size - 1] += 2 * ring.costs.largest;
  const tolls = found.tolls.slice();
  const before = work.usedMs;
  let best = tree.among(found.edges, tolls, work);
  const stepMs = work.usedMs - before + (size * STEP_NODE_NS) / 1e6;
  // The first tolls give a floor, in case the short list misleads the ascent.
  if (
    work.remainingMs * PRICING_SHARE > 2 * pricingMs ||
    tree.edges.count < size ||
    ring.provenBy(best) >= upper
  ) {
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
      // Engines differ in the last bit of `**`, which would change answers between runtimes.
      const length = (firstStep * Math.exp(progress * Math.log(LAST_STEP / firstStep)) * room) / slope;
      for (let node = 0; node < size; node++) {
        direction[node] = MOMENTUM * direction[node] + (1 - MOMENTUM) * pushes[node];
        tolls[node] += length * direction[node];
      }
      if (ring.costs instanceof PointCosts && step % LEVELLING_STEPS === 0)
        level(ring, found.edges, tolls, work);
      work.spend(size * STEP_NODE_NS);
      const value = tree.among(found.edges, tolls, work);
      if (value < best) continue;
      best = value;
      found.tolls.set(tolls);
    }
    price();
  }
}

/**
 * Between points, tolls that differ by more than the distance make one of the two a hub for edges that
 * the list lacks. The best tolls never need to, so this draws them together.
 */
function level({ hinge }: Ring, { count, ends, costs }: EdgeList, tolls: Float64Array, work: Work): void {
  for (let edge = 0; edge < count; edge++) {
    const a = ends[2 * edge];
    const b = ends[2 * edge + 1];
    const difference = tolls[a] - tolls[b];
    const surplus = Math.abs(difference) - costs[edge];
    if (surplus <= 0 || a === hinge || b === hinge) continue;
    tolls[a] -= (Math.sign(difference) * surplus) / 2;
    tolls[b] += (Math.sign(difference) * surplus) / 2;
  }
  work.spend(count * LEVELLING_EDGE_NS);
}

function heightOf({ count, costs }: EdgeList): number {
  let height = 0;
  for (let edge = 0; edge < count; edge++) if (costs[edge] > FIXED) height += Math.abs(costs[edge]);
  return height;
}
