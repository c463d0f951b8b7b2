/**
 * The Held-Karp bound by subgradient ascent: Held and Karp, "The Traveling-Salesman Problem and Minimum
 * Spanning Trees: Part II", 1971. Ours ascends over the candidate edges, and prices all edges only a few
 * times.
 */

import { PointCosts } from "../../../graph/point-costs.ts";
import { Work } from "../../../support/work.ts";
import type { EdgeList } from "../graph/edge-list.ts";
import type { SymmetricInstance } from "../graph/symmetric-instance.ts";
import type { TourParameters } from "../parameters.ts";
import { OneTree } from "./one-tree.ts";
import { SubgradientAscent, usualCost } from "./subgradient.ts";

/** Where a tour lies close above the tree, steps are measured by this many times the gap at a node. */
const GAPS = 16;
const MOMENTUM = { least: 0.3, most: 0.8 };
const MOST_STEPS = 1000;
const STEPS_PER_NODE = 6;
const MOST_ROUNDS = 6;
const LEVELLING_STEPS = 3;
const LEVELLING_EDGE_NS = 3;
const SETUP_NODE_NS = 90;
const STEP_NODE_NS = 22;

/** Penalties and edges that point to good tours, and the bound that they prove. */
export interface Relaxation {
  /** Over all edges. -Infinity while none is known. */
  bound: number;
  penalties: Float64Array;
  edges: EdgeList;
}

interface AscentPlan {
  /** The length of some tour. */
  upper: number;
  /** What it should cost to price all edges once. null leaves that out, and so finds penalties but no bound. */
  pricingMs: number | null;
  /** Whether the penalties are nearly right already. */
  warm: boolean;
  parameters: TourParameters;
}

/**
 * Raises the penalties at nodes where the cheapest 1-tree has too many edges. Only the pricing of all edges
 * gives a bound, and it adds those that the list lacked. Returns the best value over the list.
 */
export function ascend(graph: SymmetricInstance, found: Relaxation, plan: AscentPlan, work: Work): number {
  const tree = new OneTree(graph);
  const overdraftMs = work.remainingMs;
  const price = (): void => {
    if (plan.pricingMs === null) return;
    // Given up halfway, a pricing proves nothing, so it may run past the share.
    const value = tree.overAll(found.penalties, new Work(work.remainingMs + overdraftMs, work));
    found.bound = Math.max(found.bound, value ?? -Infinity);
    found.edges.addAll(tree.edges);
    found.edges.dropRepeats(graph.size, work);
  };
  const settled = (): boolean => found.bound > graph.longest || graph.provenBy(found.bound) >= plan.upper;
  const penalties = found.penalties.slice();
  const probe = work.share(1);
  let best = tree.among(found.edges, penalties, probe);
  const rounds = roundsOf(plan, work);
  // Price the first penalties too, in case the candidate edges mislead the ascent.
  if (rounds > 1 || tree.edges.count < graph.size || graph.provenBy(best) >= plan.upper) {
    price();
    if (settled()) return found.bound;
    best = tree.among(found.edges, penalties, work);
  }
  const stepMs = probe.usedMs + (graph.size * STEP_NODE_NS) / 1e6;
  const affordable = (work.remainingMs - rounds * (plan.pricingMs ?? 0)) / stepMs;
  const steps = Math.floor(clamp(affordable, 0, Math.min(MOST_STEPS, STEPS_PER_NODE * graph.size)) / rounds);
  const gap = (Math.min(plan.upper, graph.longest) - best) / graph.size;
  const unit = Math.min(usualCost(tree.edges) || Infinity, GAPS * gap);
  const { momentum, lengthAt } = scheduleOf(rounds * steps, unit, plan);
  const ascent = new SubgradientAscent(graph, tree.edges, momentum);
  work.spend(graph.size * SETUP_NODE_NS);
  for (let round = 0; round < rounds && !settled(); round++) {
    // Pricing has lengthened the list, so the best value and the last tree are both stale.
    if (round > 0) {
      best = tree.among(found.edges, found.penalties, work);
      tree.among(found.edges, penalties, work);
    }
    for (let step = 0; step < steps && !tree.isTour; step++) {
      ascent.step(tree.excess, penalties, lengthAt(round * steps + step));
      work.spend(graph.size * STEP_NODE_NS);
      if (graph.costs instanceof PointCosts && step % LEVELLING_STEPS === 0)
        level(graph, found.edges, penalties, work);
      const value = tree.among(found.edges, penalties, work);
      if (value < best) continue;
      best = value;
      found.penalties.set(penalties);
    }
    price();
  }
  return best;
}

/** Each round ends with a pricing, and one more may come before the first. */
function roundsOf({ pricingMs, parameters }: AscentPlan, work: Work): number {
  if (pricingMs === null) return 1;
  return clamp(Math.floor((work.remainingMs * parameters.pricingShare) / pricingMs) - 1, 1, MOST_ROUNDS);
}

/** Steps shrink geometrically. A long ascent gains from more momentum, and ends on finer steps. */
function scheduleOf(steps: number, unit: number, { warm, parameters }: AscentPlan) {
  const momentum = clamp(1 - 3 / Math.sqrt(steps), MOMENTUM.least, MOMENTUM.most);
  const first = warm ? parameters.warmStep : parameters.firstStep;
  const fall = Math.log((parameters.lastStep * (1 - momentum)) / first);
  // Engines differ in the last bit of `**`, which would change answers between runtimes.
  return { momentum, lengthAt: (step: number): number => unit * first * Math.exp((fall * step) / steps) };
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/**
 * Between points, penalties that differ by more than the distance make one of the two a hub for edges that
 * the list lacks. The best penalties never need to, so this draws them together.
 */
function level(
  { dummy }: SymmetricInstance,
  { count, ends, costs }: EdgeList,
  penalties: Float64Array,
  work: Work,
): void {
  for (let edge = 0; edge < count; edge++) {
    const a = ends[2 * edge];
    const b = ends[2 * edge + 1];
    const difference = penalties[a] - penalties[b];
    const surplus = Math.abs(difference) - costs[edge];
    if (surplus <= 0 || a === dummy || b === dummy) continue;
    penalties[a] -= (Math.sign(difference) * surplus) / 2;
    penalties[b] += (Math.sign(difference) * surplus) / 2;
  }
  work.spend(count * LEVELLING_EDGE_NS);
}
