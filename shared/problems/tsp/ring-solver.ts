import type { Random } from "../../support/random.ts";
import { Work } from "../../support/work.ts";
import { pacedBySize } from "../common/pace.ts";
import type { SearchResult, Solution } from "../problem.ts";
import { alphaNearness } from "./bound/alpha-nearness.ts";
import { assign, patchedCycle } from "./bound/assignment.ts";
import { BranchAndBound } from "./bound/branch-and-bound.ts";
import { extremePointsBound } from "./bound/extreme-points.ts";
import type { Relaxation } from "./bound/held-karp.ts";
import { relax, USUAL_SHARE } from "./bound/relax.ts";
import { addCycleEdges, addFarEdges, nearestEdges } from "./graph/candidate-edges.ts";
import { SymmetricInstance } from "./graph/symmetric-instance.ts";
import { defaultBudgetMs, type TourInstance } from "./instance.ts";
import { noTourExists } from "./reduce/infeasibility.ts";
import { liftRelaxation, symmetrise } from "./reduce/symmetrise.ts";
import { CandidateLists, LIST_WIDTH } from "./search/candidate-lists.ts";
import { evolve } from "./search/genetic.ts";
import { greedyCycle } from "./search/greedy-edge.ts";
import { LocalSearch } from "./search/local-search.ts";
import { PopulationBuilder } from "./search/population.ts";
import { repair } from "./search/posa-rotations.ts";
import { settingFor } from "./search/setting.ts";
import { Tour } from "./search/tour.ts";

/** Shares of what is left of the budget. */
const FAR_EDGE_SHARE = 0.25;
const ASSIGNMENT_SHARE = 0.6;
const MENDING_SHARE = 0.6;
const TWIN_SHARE = 0.55;
const FIRST_SEARCH_SHARE = 0.4;
const PROOF_SHARE = 0.5;
/** With less than this left a node, the descent needs it all. */
const FAR_EDGE_NODE_MS = 0.002;
/** A pricing costs about this many scans for nearest neighbours. */
const PRICING_SCANS = 3.5;
/** The bound of the outermost points is stated only if it comes to this share of a rough tour. */
const TELLING_OUTLINE = 0.6;
/** Branching is tried up to this many nodes, if there is time for a search of this much a node first. */
const PROOF_NODES = 160;
const FIRST_SEARCH_NODE_MS = 0.06;
/** How many edges the search tries at each node. */
const BREADTH = { scarce: 4, ample: 6.5 };
/** The share of reads that miss the cache on a large graph: neighbours have nearby numbers, but not places. */
const SCATTER = 0.7;
const EQUIPPING_EDGE_NS = 140;

/** The stages of one request, for an instance too large to solve outright. */
export class RingSolver {
  private readonly instance: TourInstance;
  private readonly graph: SymmetricInstance;
  private readonly random: Random;
  private readonly found: Relaxation;
  private readonly pricingMs: number;
  /** Solves the two-way form of a nearly symmetric matrix. */
  private twin: RingSolver | null = null;
  private greedy: Int32Array | null = null;
  /** The shortest cycle so far. */
  private best: Int32Array = new Int32Array(0);
  private length = Infinity;

  constructor(instance: TourInstance, work: Work, random: Random) {
    this.instance = instance;
    this.graph = new SymmetricInstance(instance);
    this.random = random;
    const penalties = new Float64Array(this.graph.size);
    const scan = this.paced(work).share(1);
    this.found = { bound: -Infinity, penalties, edges: nearestEdges(this.graph, penalties, scan) };
    this.pricingMs = PRICING_SCANS * scan.usedMs;
  }

  construct(work: Work): Solution {
    this.greedy ??= greedyCycle(this.graph, this.found.edges, this.found.edges.costs, this.paced(work));
    return this.graph.orderOf(this.greedy);
  }

  bound(start: Solution, budget: Work): number | null {
    const { graph, found, pricingMs } = this;
    if (budget.exhausted) return null;
    // A start that came from the caller may be far worse than the greedy one.
    const rough = this.construct(budget);
    const work = this.paced(budget);
    this.offer(graph.cycleOf(rough));
    this.widenEdges(rough, work);
    const cycle = graph.cycleOf(start);
    this.offer(cycle);
    addCycleEdges(graph, cycle, found.edges);
    // Having a tour at all comes before bounding it.
    if (!this.hasTour) this.mend(work.share(MENDING_SHARE));
    const extremes = extremePointsBound(this.instance, work);
    if (extremes > TELLING_OUTLINE * this.length) found.bound = extremes;
    relax(graph, found, { cycle: this.best, pricingMs, warm: this.twin !== null }, work);
    if (found.bound > graph.longest) throw noTourExists(this.instance.route);
    if (found.bound === -Infinity) return null;
    return graph.costs.integral ? graph.provenBy(found.bound) : found.bound;
  }

  search(start: Solution, work: Work): SearchResult {
    const { graph, found } = this;
    this.offer(graph.cycleOf(start));
    const goal = graph.provenBy(found.bound);
    const proven = this.improve(goal, this.paced(work));
    // However small the budget, the search for any tour at all gets the default one.
    const overdraft = new Work(defaultBudgetMs(this.instance) - work.usedMs, work);
    if (!this.hasTour && !overdraft.exhausted) this.improve(graph.longest, this.paced(overdraft));
    return { solution: graph.orderOf(this.best), proven };
  }

  /** Whether the best cycle does without missing arcs. */
  private get hasTour(): boolean {
    return this.length <= this.graph.longest;
  }

  private paced(work: Work): Work {
    return pacedBySize(work, this.graph.size, SCATTER);
  }

  /** Adds the edges that nearest neighbours lack and, for one-way costs, the first penalties. */
  private widenEdges(rough: Solution, work: Work): void {
    const { graph, found } = this;
    const twin =
      work.remainingMs * USUAL_SHARE > this.pricingMs / 2 && symmetrise(this.instance, found.edges, work);
    if (twin) {
      this.twin = new RingSolver(twin, work, this.random);
      this.twin.bound(rough, work);
      liftRelaxation(this.twin.found, graph, found);
      return;
    }
    if (work.remainingMs > graph.size * FAR_EDGE_NODE_MS)
      addFarEdges(graph, found.edges, work.share(FAR_EDGE_SHARE));
    if (graph.doubled) this.assignSuccessors(work.share(ASSIGNMENT_SHARE));
  }

  /** Returns whether the best cycle is proven optimal. */
  private improve(goal: number, work: Work): boolean {
    const { graph, found } = this;
    if (this.length <= goal) return true;
    if (this.twin) this.searchTwin(this.twin, work.share(TWIN_SHARE));
    if (this.hasTour && work.remainingMs * 1e6 < found.edges.count * EQUIPPING_EDGE_NS) return false;
    const { search, builder } = this.equip(work);
    const evolveTo = (length: number, share: Work): void =>
      this.offer(evolve(search, builder, this.best.slice(), length, share));
    if (this.twin) builder.favour(this.best);
    const firstMs = graph.size * FIRST_SEARCH_NODE_MS;
    const provable = graph.size <= PROOF_NODES && found.bound > -Infinity;
    if (provable && firstMs < work.remainingMs * FIRST_SEARCH_SHARE) {
      evolveTo(goal, new Work(firstMs, work));
      if (this.length <= goal || this.prove(work.share(PROOF_SHARE))) return true;
    }
    evolveTo(goal, work);
    return this.length <= goal;
  }

  private equip(work: Work): { search: LocalSearch; builder: PopulationBuilder } {
    const { graph, found } = this;
    const { edges, penalties } = found;
    edges.dropRepeats(graph.size, work);
    const alphas = alphaNearness(graph, edges, penalties);
    work.spend(edges.count * EQUIPPING_EDGE_NS);
    // Any edge may help to find a first tour.
    const breadth = this.hasTour ? Math.floor(settingFor(BREADTH, graph, work)) : LIST_WIDTH;
    const search = new LocalSearch(graph, new CandidateLists(graph, found, alphas, breadth), this.random);
    return { search, builder: new PopulationBuilder(search, found, alphas, work) };
  }

  private mend(work: Work): void {
    const { graph, found } = this;
    const tour = new Tour(this.best.slice());
    repair(this.equip(work).search, tour, work);
    this.offer(tour.nodes);
    addCycleEdges(graph, tour.nodes, found.edges);
  }

  private prove(work: Work): boolean {
    const brancher = new BranchAndBound(this.graph, this.best, work);
    const proven = brancher.prove(this.found.penalties);
    this.offer(brancher.cycle);
    if (proven && !this.hasTour) throw noTourExists(this.instance.route);
    return proven;
  }

  private searchTwin(twin: RingSolver, work: Work): void {
    const { graph } = this;
    const { roundTrip, start, end } = this.instance.route;
    const { solution } = twin.search(graph.orderOf(this.best), work);
    this.offer(graph.cycleOf(solution));
    if (roundTrip || (start === null && end === null)) this.offer(graph.cycleOf(solution.reverse()));
    addCycleEdges(graph, this.best, this.found.edges);
  }

  private assignSuccessors(work: Work): void {
    const { graph, found } = this;
    const assignment = work.remainingMs > this.pricingMs ? assign(graph, work) : "unfinished";
    if (assignment === "unfinished") return;
    if (assignment === "impossible") throw noTourExists(this.instance.route);
    found.penalties = assignment.penalties;
    found.edges.dropRepeats(graph.size, work);
    found.edges.addAll(nearestEdges(graph, found.penalties, work));
    const cycle = patchedCycle(graph, assignment.successors, work);
    this.offer(cycle);
    addCycleEdges(graph, cycle, found.edges);
  }

  private offer(cycle: Int32Array): void {
    const length = this.graph.lengthOf(cycle);
    if (length >= this.length) return;
    this.best = cycle;
    this.length = length;
  }
}
