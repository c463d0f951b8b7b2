import type { Random } from "../../support/random.ts";
import { Work } from "../../support/work.ts";
import type { SearchResult, Solution, Solver } from "../problem.ts";
import { assign, patchedCycle } from "./bound/assignment.ts";
import { Brancher } from "./bound/branch.ts";
import { ascend, type Relaxation } from "./bound/held-karp.ts";
import { addCycleEdges, addQuadrantEdges, nearestEdges } from "./candidates.ts";
import { withoutRepeats } from "./edge-list.ts";
import { EXACT_CITIES, exactOrder } from "./exact.ts";
import { greedyCycle } from "./greedy.ts";
import { defaultBudgetMs, type TourInstance } from "./instance.ts";
import { reduceTour } from "./kernel.ts";
import { noTourExists } from "./obstacles.ts";
import { Ring } from "./ring.ts";
import { evolve } from "./search/evolution.ts";
import { Workshop } from "./search/workshop.ts";

/** Shares of what is left of the budget. The bound takes more than usual if that makes it worth having. */
const QUADRANT_SHARE = 0.25;
const ASSIGNMENT_SHARE = 0.2;
const BOUND_SHARE = 0.12;
const MOST_BOUND_SHARE = 0.33;
const FIRST_SEARCH_SHARE = 0.5;
const PROOF_SHARE = 0.5;
/** A pricing costs about this many scans for nearest neighbours, and a useful ascent this much a node. */
const PRICING_SCANS = 2.5;
const ASCENT_NODE_MS = 0.004;
/** Branching is tried up to this many nodes, after a search of this much a node. */
const PROOF_NODES = 160;
const FIRST_SEARCH_NODE_MS = 0.06;
const LISTED_EDGE_NS = 15;
const CITY_NS = 100;

const NO_ORDER = "every order of the nodes needs an arc that is missing";

type Stages = Pick<Solver<TourInstance>, "construct" | "bound" | "search">;

export function tourSolver(instance: TourInstance, work: Work, random: Random): Solver<TourInstance> {
  work.spend(instance.size * CITY_NS + instance.costs.buildNs);
  const reduction = reduceTour(instance, work);
  const { kernel } = reduction;
  return {
    ...reduction,
    ...(kernel.size <= EXACT_CITIES ? exactStages(kernel) : ringStages(kernel, work, random)),
  };
}

function exactStages(instance: TourInstance): Stages {
  let best: Solution | null = null;
  const solve = (work: Work): Solution => {
    best ??= exactOrder(instance, work);
    if (!best) throw noTourExists(instance.route, NO_ORDER);
    return best;
  };
  return {
    construct: solve,
    bound: () => null,
    search: (_, work) => ({ solution: solve(work), proven: true }),
  };
}

function ringStages(instance: TourInstance, setup: Work, random: Random): Stages {
  const ring = new Ring(instance);
  const tolls = new Float64Array(ring.size);
  const scan = setup.share(1);
  const found: Relaxation = { bound: -Infinity, tolls, edges: nearestEdges(ring, tolls, scan) };
  const pricingMs = PRICING_SCANS * scan.usedMs;
  /** The shortest of the cycles that came up on the way. */
  let known: Int32Array | null = null;
  let greedy: Int32Array | null = null;
  const offer = (cycle: Int32Array): Int32Array => {
    if (!known || ring.lengthOf(cycle) < ring.lengthOf(known)) known = cycle;
    return known;
  };
  const construct = (work: Work): Int32Array => {
    greedy ??= greedyCycle(ring, found.edges, found.edges.costs, work);
    return greedy;
  };

  function assignSuccessors(work: Work): void {
    const assignment = assign(ring, work);
    if (!assignment) return;
    found.tolls = assignment.tolls;
    found.edges.addAll(nearestEdges(ring, found.tolls, work));
    addCycleEdges(ring, offer(patchedCycle(ring, assignment.successors, work)), found.edges);
  }

  function bound(start: Solution, work: Work): number | null {
    if (work.exhausted) return null;
    const shortest = offer(construct(work));
    addQuadrantEdges(ring, found.edges, work.share(QUADRANT_SHARE));
    addCycleEdges(ring, ring.cycleOf(start), found.edges);
    if (ring.doubled && work.remainingMs * ASSIGNMENT_SHARE > pricingMs)
      assignSuccessors(work.share(ASSIGNMENT_SHARE));
    work.spend(found.edges.count * LISTED_EDGE_NS);
    found.edges = withoutRepeats(found.edges, ring.size);
    const share = Math.max(BOUND_SHARE, (pricingMs + ring.size * ASCENT_NODE_MS) / work.remainingMs);
    if (share > MOST_BOUND_SHARE) return null;
    // Steps are sized by a rough tour: against one near the optimum they would be too short.
    ascend(ring, found, ring.lengthOf(offer(shortest)), pricingMs, work.share(share));
    if (found.bound > ring.longest) throw noTourExists(instance.route, NO_ORDER);
    if (found.bound === -Infinity) return null;
    return ring.costs.integral ? ring.provenBy(found.bound) : found.bound;
  }

  function search(start: Solution, work: Work): SearchResult {
    let cycle = offer(ring.cycleOf(start));
    const goal = ring.provenBy(found.bound);
    const isWithin = (length: number): boolean => ring.lengthOf(cycle) <= length;
    const result = (proven: boolean): SearchResult => ({ solution: ring.orderOf(cycle), proven });
    if (isWithin(goal)) return result(true);
    if (isWithin(ring.longest) && work.remainingMs < Workshop.setupMs(found.edges)) return result(false);
    if (found.bound === -Infinity) found.edges = withoutRepeats(found.edges, ring.size);
    const shop = new Workshop(ring, found.edges, found.tolls, random, work);
    if (ring.size <= PROOF_NODES && found.bound > -Infinity) {
      const firstMs = Math.min(work.remainingMs * FIRST_SEARCH_SHARE, ring.size * FIRST_SEARCH_NODE_MS);
      cycle = evolve(shop, cycle, goal, new Work(firstMs, work));
      const brancher = new Brancher(ring, cycle, work.share(PROOF_SHARE));
      const proven = isWithin(goal) || brancher.prove(found.tolls);
      cycle = brancher.cycle;
      if (proven && !isWithin(ring.longest)) throw noTourExists(instance.route, NO_ORDER);
      if (proven) return result(true);
    }
    cycle = evolve(shop, cycle, goal, work);
    // However small the budget, the search for any tour at all gets the default one.
    const overdraft = new Work(defaultBudgetMs(instance) - work.usedMs, work);
    if (!isWithin(ring.longest)) cycle = evolve(shop, cycle, ring.longest, overdraft);
    return result(isWithin(goal));
  }

  return { construct: (work) => ring.orderOf(construct(work)), bound, search };
}
