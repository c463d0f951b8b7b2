import type { Work } from "../../../support/work.ts";
import type { Relaxation } from "../bound/held-karp.ts";
import type { EdgeList } from "../graph/edge-list.ts";
import { byBudget } from "../parameters.ts";
import { greedyCycle } from "./greedy-edge.ts";
import { THREE_OPT } from "./lin-kernighan.ts";
import type { LocalSearch } from "./local-search.ts";
import { repaired } from "./repair.ts";
import { Tour } from "./tour.ts";

/** A Worker's memory holds this many nodes of tours, less what the rest of the search needs, counted in tours. */
const MEMORY = { nodes: 2_200_000, otherTours: 15, leastTours: 4 };
const EDGE_NS = 8;

/** Makes populations: greedy tours over randomly perturbed ranks, each improved a little. */
export class PopulationBuilder {
  private readonly search: LocalSearch;
  private readonly edges: EdgeList;
  private readonly ranks: Float64Array;

  /** Takes `alphas` over. */
  constructor(search: LocalSearch, { edges, penalties }: Relaxation, alphas: Float64Array, work: Work) {
    this.search = search;
    this.edges = edges;
    this.ranks = alphas;
    const weight = byBudget("CostWeight", search.parameters, search.graph.size, work);
    const penalised = edges.penalised(penalties);
    for (let edge = 0; edge < edges.count; edge++) this.ranks[edge] += weight * penalised[edge];
  }

  /** Makes new tours resemble this one. One-way tours that run against each other have nothing to trade. */
  favour(cycle: Int32Array): void {
    const { count, ends } = this.edges;
    const model = new Tour(cycle);
    for (let edge = 0; edge < count; edge++) {
      if (model.has(ends[2 * edge], ends[2 * edge + 1]))
        this.ranks[edge] -= this.search.parameters.favour * this.scaleOf(edge);
    }
  }

  /** As many tours as the work allows, and at least one. */
  population(work: Work): Tour[] {
    const { search } = this;
    const { mostTours, firstNoise, mostNoise, repairRounds } = search.parameters;
    const most = Math.min(
      mostTours,
      Math.max(MEMORY.leastTours, MEMORY.nodes / search.graph.size - MEMORY.otherTours),
    );
    const growth = byBudget("NoiseGrowth", search.parameters, search.graph.size, work);
    const perturbed = new Float64Array(this.ranks.length);
    const tours: Tour[] = [];
    do {
      const cycle = this.newCycle(Math.min(mostNoise, firstNoise + growth * tours.length), perturbed, work);
      const tour = search.graph.isComplete ? new Tour(cycle) : repaired(search, cycle, repairRounds, work);
      search.improve(tour, THREE_OPT, work, tours.at(-1));
      search.improveLongEdges(tour, THREE_OPT, work);
      tours.push(tour);
    } while (work.remainingMs > work.usedMs / tours.length && tours.length < most);
    return tours;
  }

  private newCycle(noise: number, perturbed: Float64Array, work: Work): Int32Array {
    const { edges, ranks } = this;
    let state = this.search.random.below(2 ** 31);
    for (let edge = 0; edge < perturbed.length; edge++) {
      // A congruential step is random enough for this, at a fraction of the cost.
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      perturbed[edge] = ranks[edge] + (noise * this.scaleOf(edge) * (state >>> 8)) / 2 ** 24;
    }
    work.spend(perturbed.length * EDGE_NS);
    return greedyCycle(this.search.graph, edges, perturbed, work);
  }

  private scaleOf(edge: number): number {
    const { scales } = this.search.candidates;
    return scales[this.edges.ends[2 * edge]] + scales[this.edges.ends[2 * edge + 1]];
  }
}
