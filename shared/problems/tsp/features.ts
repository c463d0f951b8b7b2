import type { Observation } from "../../nn/observation.ts";
import type { PartialTour } from "./insertion.ts";

export const TOUR_FEATURE_COUNT = 22;
/** Neighbours that want the same gap as the city, and neighbours that want another. */
export const TOUR_RELATIONS = 2;
export const NEIGHBOUR_COUNT = 8;

/** What stays the same while a tour grows. */
export interface Surroundings {
  nearest: Int32Array;
  /** The cost to each of `nearest`. */
  nearCosts: Float64Array;
  /** Each city's mean cost to its nearest, never 0: the unit of its features. */
  spacing: Float64Array;
}

/**
 * The cities outside the tour, in the order of `tour.outside`. Every feature is a ratio of costs or a
 * count, so neither unit nor rotation matters, and no coordinates are needed.
 */
export function observeTour(tour: PartialTour, { nearest, nearCosts, spacing }: Surroundings): Observation {
  const { outside, outsideCount: count, bestGap, secondGap, bestCost, secondCost, gapLength } = tour;
  const local = new Int32Array(spacing.length);
  const regrets = new Float64Array(count);
  const gapDemand = new Int32Array(gapLength.length);
  const gapTopRegret = new Float64Array(gapLength.length);
  const gapTopCost = new Float64Array(gapLength.length);
  let topRegret = 0;
  let topCost = 0;
  for (let at = 0; at < count; at++) {
    const city = outside[at];
    const gap = bestGap[city];
    local[city] = at;
    regrets[at] = secondGap[city] < 0 ? 0 : secondCost[city] - bestCost[city];
    gapDemand[gap]++;
    gapTopRegret[gap] = Math.max(gapTopRegret[gap], regrets[at]);
    gapTopCost[gap] = Math.max(gapTopCost[gap], bestCost[city]);
    topRegret = Math.max(topRegret, regrets[at]);
    topCost = Math.max(topCost, bestCost[city]);
  }

  const features = new Float32Array(count * TOUR_FEATURE_COUNT);
  const offsets = new Int32Array(count * TOUR_RELATIONS + 1);
  const neighbours = new Int32Array(count * NEIGHBOUR_COUNT);
  const others = new Int32Array(NEIGHBOUR_COUNT);
  let end = 0;
  for (let at = 0; at < count; at++) {
    const city = outside[at];
    const gap = bestGap[city];
    const rival = secondGap[city] < 0 ? gap : secondGap[city];
    const after = tour.next[gap];
    const unit = spacing[city];
    let otherCount = 0;
    // Costs to the nearest cities that are outside: wanting this gap, and wanting another.
    let nearestSame = 4 * unit;
    let nearestOther = 4 * unit;
    let nearestInside = 4 * unit;
    for (let entry = city * NEIGHBOUR_COUNT; entry < (city + 1) * NEIGHBOUR_COUNT; entry++) {
      const neighbour = nearest[entry];
      if (neighbour < 0) break;
      if (tour.contains(neighbour)) {
        if (neighbour !== gap && neighbour !== after)
          nearestInside = Math.min(nearestInside, nearCosts[entry]);
      } else if (bestGap[neighbour] === gap) {
        neighbours[end++] = local[neighbour];
        nearestSame = Math.min(nearestSame, nearCosts[entry]);
      } else {
        others[otherCount++] = local[neighbour];
        nearestOther = Math.min(nearestOther, nearCosts[entry]);
      }
    }
    offsets[2 * at + 1] = end;
    for (let other = 0; other < otherCount; other++) neighbours[end++] = others[other];
    offsets[2 * at + 2] = end;

    const cost = Math.max(0, bestCost[city]);
    const regret = regrets[at];
    const inbound = Math.abs(tour.arc(gap, city));
    const outbound = Math.abs(tour.arc(city, after));
    let slot = at * TOUR_FEATURE_COUNT;
    features[slot++] = Math.log1p(regret / unit);
    features[slot++] = Math.log1p(cost / unit);
    features[slot++] = 2 * ratio(regret, topRegret);
    features[slot++] = 2 * ratio(regret, gapTopRegret[gap]);
    features[slot++] = ratio(cost, topCost);
    features[slot++] = ratio(cost, gapTopCost[gap]);
    features[slot++] = 2 * ratio(regret, regret + cost);
    features[slot++] = Math.log1p(Math.abs(gapLength[gap]) / unit);
    features[slot++] = Math.log1p(Math.abs(gapLength[rival]) / unit);
    features[slot++] = Math.log1p(Math.min(inbound, outbound) / unit);
    features[slot++] = 2 * ratio(cost, inbound + outbound);
    features[slot++] = 2 * ratio(Math.min(inbound, outbound), inbound + outbound);
    features[slot++] = Math.log(gapDemand[gap]) / 2;
    features[slot++] = Math.log1p(gapDemand[rival]) / 2;
    features[slot++] = rival === after || rival === tour.previous[gap] ? 1 : 0;
    features[slot++] = Math.log1p(gapTopRegret[rival] / unit);
    features[slot++] = Math.log1p(gapTopCost[gap] / unit);
    features[slot++] = ratio(Math.abs(nearestSame), 2 * unit);
    features[slot++] = ratio(Math.abs(nearestOther), 2 * unit);
    features[slot++] = ratio(Math.abs(nearestInside), 2 * unit);
    features[slot++] = (2 * count) / spacing.length;
    features[slot++] = 4 / (1 + tour.gaps.length);
  }
  return {
    nodeCount: count,
    actorCount: count,
    features,
    offsets,
    neighbours: neighbours.slice(0, end),
    edgeWeights: null,
  };
}

/** Capped, since costs that break the triangle inequality can put the part above the whole. */
function ratio(part: number, whole: number): number {
  return whole > 0 ? Math.min(2, part / whole) : 0;
}
