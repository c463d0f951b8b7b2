import { MatrixCosts } from "../../graph/matrix-costs.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import { SparseCosts } from "../../graph/sparse-costs.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { slowdownBySize } from "../common/pace.ts";
import type { Solution } from "../problem.ts";
import type { SearchContext, SearchState, Stage } from "../stage.ts";
import { alphaNearness } from "./bound/alpha-nearness.ts";
import { degreeBound } from "./bound/degree.ts";
import type { Relaxation } from "./bound/held-karp.ts";
import { addCycleEdges, nearestEdges } from "./graph/candidate-edges.ts";
import { type Profile, profileOf } from "./graph/profile.ts";
import { SymmetricInstance } from "./graph/symmetric-instance.ts";
import type { TourInstance } from "./instance.ts";
import { byBudget, type TourParameters } from "./parameters.ts";
import { CandidateLists } from "./search/candidate-lists.ts";
import { greedyCycle } from "./search/greedy-edge.ts";
import { LocalSearch } from "./search/local-search.ts";
import { PopulationBuilder } from "./search/population.ts";

/** Pricing all edges costs about this many scans for nearest neighbours. */
const PRICING_SCANS = 3.5;
/** The share of reads that miss the cache on a large instance: neighbours have nearby numbers, but not places. */
const SCATTER = 0.7;
export const CANDIDATE_EDGE_NS = 140;

export type TourStage = Stage<TourSearch, TourParameters>;

/** What the stages of one search share. Tours are cycles of the symmetric instance's nodes. */
export class TourSearch implements SearchState {
  readonly instance: TourInstance;
  readonly graph: SymmetricInstance;
  readonly parameters: TourParameters;
  readonly random: Random;
  readonly slowdown: number;
  readonly found: Relaxation;
  readonly profile: Profile;
  /** What pricing all edges once should take. */
  readonly pricingMs: number;
  best: Int32Array = new Int32Array(0);
  length = Infinity;
  /** Whether the best tour comes from one of our constructions, and not from the given start. */
  replacedStart = false;
  /** Whether the penalties are nearly right already. */
  warm = false;
  /** How much of the last ascent's value was lost when all edges were priced. */
  pricingLoss = 0;
  /** The two-way form, from when a stage has made it until it has been searched. */
  symmetrised: TourInstance | null = null;
  /** A tour that new ones should resemble. */
  favoured: Int32Array | null = null;
  /** Ends the search at the first tour without missing arcs. */
  anyTourWillDo = false;
  private readonly degreeBound: number;
  private readonly report: (state: TourSearch) => Pick<SearchState, "value" | "bound">;
  private built: { search: LocalSearch; builder: PopulationBuilder } | null = null;
  private greedy: Int32Array | null = null;

  /** `report` puts the value and the bound in the terms of the caller's whole instance. */
  constructor(
    instance: TourInstance,
    context: SearchContext<TourParameters>,
    report: TourSearch["report"],
    work: Work,
  ) {
    this.instance = instance;
    this.graph = new SymmetricInstance(instance);
    this.parameters = context.parameters;
    this.random = context.random;
    this.report = report;
    this.slowdown = slowdownBySize(this.graph.size, SCATTER);
    const penalties = new Float64Array(this.graph.size);
    const scan = work.slowed(this.slowdown).share(1);
    const edges = nearestEdges(this.graph, penalties, this.parameters, scan);
    this.found = { bound: -Infinity, penalties, edges };
    this.pricingMs = PRICING_SCANS * scan.usedMs;
    this.degreeBound = degreeBound(this.graph, edges);
    this.profile = profileOf(this.graph, edges, scan);
    // Only points and matrices get far edges, which need the list in its order.
    if (!(instance.costs instanceof PointCosts || instance.costs instanceof MatrixCosts))
      edges.dropRepeats(this.graph.size, scan);
  }

  get value(): number {
    return this.report(this).value;
  }

  get bound(): number {
    return this.report(this).bound;
  }

  get closed(): boolean {
    return this.hasTour && (this.anyTourWillDo || this.length <= this.graph.provenBy(this.lowerBound));
  }

  /** The degree bound is too weak to state alone, but it keeps a misled ascent from stating less. */
  get lowerBound(): number {
    const bound = this.found.bound === -Infinity ? -Infinity : Math.max(this.found.bound, this.degreeBound);
    return this.graph.costs.integral ? this.graph.provenBy(bound) : bound;
  }

  /** Whether the best cycle does without missing arcs. */
  get hasTour(): boolean {
    return this.length <= this.graph.longest;
  }

  get hasOperators(): boolean {
    return this.built !== null;
  }

  features(): { size: number } & Record<string, number> {
    const { costs, size, doubled } = this.graph;
    const degree = costs instanceof SparseCosts ? costs.outgoing.targets.length / costs.size : costs.size;
    return {
      size: Math.log(size),
      degree: Math.log(degree),
      points: Number(costs instanceof PointCosts),
      doubled: Number(doubled),
      hasTour: Number(this.hasTour),
      ...this.profile,
    };
  }

  greedyOrder(work: Work): Solution {
    const { graph, found } = this;
    this.greedy ??= greedyCycle(graph, found.edges, found.edges.costs, work.slowed(this.slowdown));
    return graph.orderOf(this.greedy);
  }

  /** Keeps a copy of the cycle if it is the shortest so far, and returns whether it was. */
  offer(cycle: Int32Array, work: Work): boolean {
    work.spend(cycle.length * this.graph.costNs);
    const length = this.graph.lengthOf(cycle);
    if (length >= this.length && this.best.length > 0) return false;
    this.best = cycle.slice();
    this.length = length;
    return true;
  }

  /** Also makes the cycle's edges candidates. */
  offerWithEdges(cycle: Int32Array, work: Work): boolean {
    addCycleEdges(this.graph, cycle, this.found.edges);
    this.built = null;
    return this.offer(cycle, work);
  }

  /** Built from the edges and penalties as they are when first needed. */
  operators(work: Work): { search: LocalSearch; builder: PopulationBuilder } {
    if (this.built) return this.built;
    const { graph, found, parameters } = this;
    found.edges.dropRepeats(graph.size, work);
    const alphas = alphaNearness(graph, found.edges, found.penalties);
    work.spend(found.edges.count * CANDIDATE_EDGE_NS);
    // Any edge may help to find a first tour.
    const breadth = this.hasTour
      ? Math.floor(byBudget("Candidates", parameters, graph.size, work))
      : Infinity;
    const search = new LocalSearch(
      graph,
      new CandidateLists(graph, found, alphas, breadth, parameters),
      this,
    );
    this.built = { search, builder: new PopulationBuilder(search, found, alphas, work) };
    if (this.favoured) this.built.builder.favour(this.favoured);
    return this.built;
  }
}
