import type { Observation } from "../../nn/observation.ts";
import { actionsAmong, type Environment, type Policy, passesOver } from "../policy.ts";
import {
  NEIGHBOUR_COUNT,
  observeTour,
  type Surroundings,
  TOUR_FEATURE_COUNT,
  TOUR_RELATIONS,
} from "./features.ts";
import { PartialTour } from "./insertion.ts";
import type { TourInstance } from "./instance.ts";

const SPACING = 32;

/** Inserts one city at a time where it is cheapest. The network chooses the order. */
class TourEnvironment implements Environment {
  private readonly tour: PartialTour;
  private readonly surroundings: Surroundings;
  private readonly rewardUnit: number;
  /** The cities of the last observation, and the cheapest gap and cost that each then had. */
  private cities: Int32Array = new Int32Array(0);
  private seenBest: Int32Array = new Int32Array(0);
  private seenCost: Float64Array = new Float64Array(0);

  constructor(instance: TourInstance) {
    const { size } = instance;
    const nearest = instance.nearest(NEIGHBOUR_COUNT);
    const nearCosts = new Float64Array(nearest.length);
    const spacing = new Float64Array(size);
    let longArc = 0;
    nearest.forEach((other, entry) => {
      if (other < 0) return;
      const city = Math.floor(entry / NEIGHBOUR_COUNT);
      nearCosts[entry] = Math.min(instance.cost(city, other), instance.cost(other, city));
      spacing[city] += Math.abs(nearCosts[entry]) / NEIGHBOUR_COUNT;
      longArc = Math.max(longArc, Math.abs(nearCosts[entry]));
    });
    // The city farthest from the first lies on the rim, whatever order the cities came in.
    let rim = 0;
    let rimCost = 0;
    for (let city = 1; city < size; city++) {
      const cost = instance.cost(0, city);
      if (Number.isFinite(cost) && cost > rimCost) [rim, rimCost] = [city, cost];
    }
    longArc = Math.max(longArc, rimCost) || 1;
    this.rewardUnit = spacing.reduce((total, mean) => total + mean / size, 0) || longArc;
    this.surroundings = { nearest, nearCosts, spacing: spacing.map((mean) => mean + this.rewardUnit / 20) };
    this.tour = new PartialTour(instance, rim, longArc);
  }

  get picks(): number[] {
    return this.tour.joined;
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
    this.seenBest = this.cities.map((city) => tour.bestGap[city]);
    this.seenCost = Float64Array.from(this.cities, (city) => tour.bestCost[city]);
    return observeTour(tour, this.surroundings);
  }

  isStale(action: number): boolean {
    const city = this.cities[action];
    return (
      this.tour.bestGap[city] !== this.seenBest[action] || this.tour.bestCost[city] !== this.seenCost[action]
    );
  }

  step(action: number): number {
    return -this.tour.insert(this.cities[action]) / this.rewardUnit;
  }

  /** A city agrees if its cheapest gap lies between the two inserted cities that flank it in the solution. */
  agreement(solution: Int32Array): Uint8Array {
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
    return Uint8Array.from(this.cities, (city) => {
      const from = tour.bestGap[city];
      const to = tour.next[from];
      return Number(
        (before[city] === from && after[city] === to) || (before[city] === to && after[city] === from),
      );
    });
  }

  solution(): Int32Array {
    return this.tour.order();
  }
}

export const tourPolicy: Policy<TourInstance> = {
  featureVersion: 1,
  featureCount: TOUR_FEATURE_COUNT,
  relations: TOUR_RELATIONS,
  actionsPerNode: 1,
  weighted: false,
  start: (instance) => new TourEnvironment(instance),
  size({ size, costNs }) {
    const passes = 1.3 * passesOver(size, SPACING);
    const stepNs = 4 * size * size * (costNs + 2);
    return { nodes: size, edges: size * NEIGHBOUR_COUNT, passes, fullPasses: 0.7 * passes, stepNs };
  },
};
