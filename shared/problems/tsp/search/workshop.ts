import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import { alphaNearness } from "../bound/alpha.ts";
import type { EdgeList } from "../edge-list.ts";
import { greedyCycle } from "../greedy.ts";
import type { Ring } from "../ring.ts";
import { type Depth, Descent } from "./descent.ts";
import { Exchange } from "./exchange.ts";
import { type Guide, guideFrom } from "./guide.ts";
import { Patcher } from "./patcher.ts";
import { Tour } from "./tour.ts";

const WIDTH = 7;
/** How much of a node's scale is its own, and not the instance's mean. */
const LOCAL_SHARE = 0.3;
/** A new tour ranks edges by alpha, plus this much of their cost. */
const COST_WEIGHT = 0.1;
const FAVOUR = 0.5;
const SETUP_EDGE_NS = 190;
const NOISE_EDGE_NS = 8;

/** The tools that every stage of the search shares, all aimed at one tour at a time. */
export class Workshop {
  readonly ring: Ring;
  readonly random: Random;
  readonly guide: Guide;
  readonly exchange: Exchange;
  readonly patcher: Patcher;
  readonly descent: Descent;
  /** The size of a telling difference in cost at each node. */
  readonly scales: Float64Array;
  private readonly edges: EdgeList;
  private readonly ranks: Float64Array;
  private readonly noisyRanks: Float64Array;

  constructor(ring: Ring, edges: EdgeList, tolls: Float64Array, random: Random, work: Work) {
    const alphas = alphaNearness(ring, edges, tolls);
    const guide = guideFrom(edges, alphas, tolls, WIDTH);
    this.ring = ring;
    this.guide = guide;
    this.random = random;
    this.edges = edges;
    this.exchange = new Exchange(ring, new Tour(new Int32Array(0)));
    this.patcher = new Patcher(ring, guide, this.exchange);
    this.descent = new Descent(ring, guide, this.exchange, this.patcher);
    this.scales = scalesOf(guide, ring);
    this.noisyRanks = new Float64Array(edges.count);
    this.ranks = alphas;
    for (let edge = 0; edge < edges.count; edge++) {
      const tolled = edges.costs[edge] + tolls[edges.ends[2 * edge]] + tolls[edges.ends[2 * edge + 1]];
      this.ranks[edge] += COST_WEIGHT * tolled;
    }
    work.spend(edges.count * SETUP_EDGE_NS);
  }

  static setupMs(edges: EdgeList): number {
    return (edges.count * SETUP_EDGE_NS) / 1e6;
  }

  /** Makes new tours resemble this one. One-way tours that run against each other have nothing to trade. */
  favour(cycle: Int32Array): void {
    const { count, ends } = this.edges;
    const model = new Tour(cycle);
    for (let edge = 0; edge < count; edge++) {
      const [a, b] = [ends[2 * edge], ends[2 * edge + 1]];
      if (model.has(a, b)) this.ranks[edge] -= FAVOUR * (this.scales[a] + this.scales[b]);
    }
  }

  /** A greedy tour over ranks shaken by `noise`, in the nodes' own scales. */
  newTour(noise: number, work: Work): Tour {
    const { edges, ranks, noisyRanks, scales, random } = this;
    let state = random.below(2 ** 31);
    for (let edge = 0; edge < edges.count; edge++) {
      // A congruential step is random enough for this, at a fraction of the cost.
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      const scale = scales[edges.ends[2 * edge]] + scales[edges.ends[2 * edge + 1]];
      noisyRanks[edge] = ranks[edge] + (noise * scale * (state >>> 8)) / 2 ** 24;
    }
    work.spend(edges.count * NOISE_EDGE_NS);
    return new Tour(greedyCycle(this.ring, edges, noisyRanks, work));
  }

  /** Descends from every node, but begins no chain at an edge of `settled`, a tour already improved. */
  improve(tour: Tour, depth: Depth, work: Work, settled?: Tour): void {
    const first = this.random.below(tour.size);
    for (let step = 0; step < tour.size; step++) this.descent.wake(tour.nodes[(first + step) % tour.size]);
    this.exchange.tour = tour;
    this.descent.run(depth, work, { settled });
  }
}

/** Each node's usual alpha, drawn towards that of the whole instance. Never 0. */
function scalesOf({ usualRanks }: Guide, ring: Ring): Float64Array {
  const mean = usualRanks.reduce((sum, rank) => sum + rank, 0) / ring.size || ring.longest / ring.size;
  return usualRanks.map((rank) => LOCAL_SHARE * rank + (1 - LOCAL_SHARE) * mean);
}
