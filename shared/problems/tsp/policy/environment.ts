/**
 * The tour environment of S2V-DQN: Dai, Khalil, Zhang, Dilkina and Song, "Learning Combinatorial
 * Optimization Algorithms over Graphs", 2017. Theirs sees coordinates and inserts where that is cheapest.
 * Ours sees ratios of costs, and may also choose the second-cheapest position.
 */
import type { Observation } from "../../../nn/observation.ts";
import { actionsAmong, type Environment, type Policy, passesOver } from "../../policy.ts";
import type { TourInstance } from "../instance.ts";
import { observeTour, regretOf, rivalGap, TOUR_FEATURE_COUNT, TOUR_RELATIONS } from "./features.ts";
import { PartialTour } from "./insertion.ts";
import { type Neighbourhoods, neighbourhoodsOf } from "./neighbourhoods.ts";
import { recipe } from "./recipe.ts";
import { rivals } from "./rivals.ts";

const SPACING = 24;
const EDGES_PER_CITY = 5;
/** Counted work: a city's neighbourhoods, and the gaps that it is offered as the tour grows by a factor of e. */
const SET_UP_NS = 4000;
const OFFERS_PER_CITY = 25;
const OFFER_NS = 25;

/** Inserts one city at a time. The network chooses the city, and its cheapest or second-cheapest gap. */
class TourEnvironment implements Environment {
  private readonly tour: PartialTour;
  private readonly neighbourhoods: Neighbourhoods;
  private readonly symmetric: boolean;
  /** What solutions call a city: on a road network, its node. */
  private readonly itemOf: (city: number) => number;
  /** The cities of the last observation, and the gap and added length that each action then meant. */
  private cities: Int32Array = new Int32Array(0);
  private gaps: Int32Array = new Int32Array(0);
  private costs: Float64Array = new Float64Array(0);

  constructor(instance: TourInstance) {
    this.itemOf = (city) => instance.nodes?.[city] ?? city;
    this.symmetric = instance.symmetric;
    this.neighbourhoods = neighbourhoodsOf(instance);
    this.tour = new PartialTour(instance, this.neighbourhoods.neighbours);
  }

  get picks(): number[] {
    return this.tour.joined.map(this.itemOf);
  }

  get done(): boolean {
    return this.tour.outsideCount === 0;
  }

  /** While the tour is small, each insertion reshapes all of it. */
  get actionsPerPass(): number {
    return actionsAmong(this.tour.joined.length, SPACING);
  }

  observe(): Observation {
    const { tour } = this;
    this.cities = tour.outside.slice(0, tour.outsideCount);
    this.gaps = new Int32Array(2 * tour.outsideCount);
    this.costs = new Float64Array(2 * tour.outsideCount);
    for (let action = 0; action < this.gaps.length; action++) {
      this.gaps[action] = this.gapOf(action);
      this.costs[action] = this.costOf(action);
    }
    return observeTour(tour, this.neighbourhoods);
  }

  isStale(action: number): boolean {
    const city = this.cities[action >> 1];
    if (this.tour.contains(city)) return true;
    // Repeated points all score alike, so a pass would otherwise insert only one of them.
    if (this.tour.isIndifferent(city) && this.costOf(action) <= this.costs[action]) return false;
    return this.gapOf(action) !== this.gaps[action] || this.costOf(action) !== this.costs[action];
  }

  step(action: number): number {
    const cost = this.costOf(action);
    this.tour.insert(this.cities[action >> 1], this.gapOf(action));
    return -cost / this.neighbourhoods.meanSpacing;
  }

  private gapOf(action: number): number {
    const city = this.cities[action >> 1];
    return action & 1 ? rivalGap(this.tour, city) : this.tour.bestGap[city];
  }

  private costOf(action: number): number {
    const city = this.cities[action >> 1];
    return this.tour.bestCost[city] + (action & 1 ? regretOf(this.tour, city) : 0);
  }

  /** An action agrees if its gap lies between the two inserted cities that flank its city in the solution. */
  agreement(solution: Int32Array): Float32Array {
    const { tour } = this;
    const size = solution.length;
    const before = new Int32Array(size);
    const after = new Int32Array(size);
    const isOpen = tour.contains(size);
    for (let at = 0, behind = size, ahead = size; at < (isOpen ? size : 2 * size); at++) {
      const forward = solution[at % size];
      const backward = solution[size - 1 - (at % size)];
      if (tour.contains(forward)) behind = forward;
      if (tour.contains(backward)) ahead = backward;
      before[forward] = behind;
      after[backward] = ahead;
    }
    const { spacing } = this.neighbourhoods;
    const topCost = this.cities.reduce((top, city) => Math.max(top, tour.bestCost[city]), Number.MIN_VALUE);
    const topRegret = this.cities.reduce(
      (top, city) => Math.max(top, regretOf(tour, city)),
      Number.MIN_VALUE,
    );
    const agreement = new Float32Array(this.gaps.length);
    this.gaps.forEach((from, action) => {
      const city = this.cities[action >> 1];
      const to = tour.next[from];
      const isAlong = before[city] === from && after[city] === to;
      const isAgainst = before[city] === to && after[city] === from;
      if (!isAlong && !(isAgainst && this.symmetric)) return;
      // Far and urgent cities settle the tour's outline, which makes later choices easier. Imitation alone cannot see that.
      const cost = Math.max(0, tour.bestCost[city]);
      const urgency = cost / topCost + regretOf(tour, city) / topRegret;
      agreement[action] = (1 + cost / spacing[city]) ** 0.2 * Math.exp(urgency);
    });
    return agreement;
  }

  solution(): Int32Array {
    return this.tour.order().map(this.itemOf);
  }
}

export const tourPolicy: Policy<TourInstance> = {
  recipe,
  rivals,
  featureVersion: 2,
  featureCount: TOUR_FEATURE_COUNT,
  relations: TOUR_RELATIONS,
  actionsPerNode: 2,
  start: (instance) => new TourEnvironment(instance),
  size({ size, costNs }) {
    // The larger the tour, the more of a pass's choices an earlier one makes stale.
    const passes = (0.5 + Math.log1p(size) / 8) * passesOver(size, SPACING);
    const stepNs = size * (SET_UP_NS + OFFERS_PER_CITY * Math.log1p(size) * (3 * costNs + OFFER_NS));
    return {
      nodes: size,
      edges: size * EDGES_PER_CITY,
      weighted: true,
      passes,
      fullPasses: 0.7 * passes,
      stepNs,
    };
  },
};
