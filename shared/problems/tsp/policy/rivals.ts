import type { Solution } from "../../problem.ts";
import type { TourInstance } from "../instance.ts";
import { PartialTour } from "./insertion.ts";
import { neighbourhoodsOf } from "./neighbourhoods.ts";

export const rivals = {
  "largest regret": inserting((tour, city) => tour.secondCost[city] - tour.bestCost[city]),
  "dearest insertion": inserting((tour, city) => tour.bestCost[city]),
};

/** Inserts the most urgent city where it is cheapest. While there is one gap, the farthest is most urgent. */
function inserting(
  urgency: (tour: PartialTour, city: number) => number,
): (instance: TourInstance) => Solution {
  return (instance) => {
    const tour = new PartialTour(instance, neighbourhoodsOf(instance).neighbours);
    const score = (city: number) => (tour.gaps.length < 3 ? tour.bestCost[city] : urgency(tour, city));
    while (tour.outsideCount > 0) {
      const outside = tour.outside.subarray(0, tour.outsideCount);
      const city = outside.reduce((best, other) => (score(other) > score(best) ? other : best));
      tour.insert(city, tour.bestGap[city]);
    }
    return tour.order();
  };
}
