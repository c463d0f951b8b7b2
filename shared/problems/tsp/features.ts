import type { Observation } from "../../nn/observation.ts";
import type { PartialTour } from "./insertion.ts";
import type { Surroundings } from "./surroundings.ts";

export const TOUR_FEATURE_COUNT = 25;
/** Neighbours whose cheapest gap is the city's cheapest, its second cheapest, or neither. */
export const TOUR_RELATIONS = 3;

/**
 * The cities outside the tour, in the order of `tour.outside`. Every feature is a ratio of costs or a
 * count, so neither unit nor rotation matters, and no coordinates are needed.
 */
export function observeTour(tour: PartialTour, { ties, affinities, spacing }: Surroundings): Observation {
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
  const neighbours = new Int32Array(affinities.length);
  const edgeWeights = new Float32Array(affinities.length);
  let end = 0;
  for (let at = 0; at < count; at++) {
    const city = outside[at];
    const gap = bestGap[city];
    const rival = secondGap[city] < 0 ? gap : secondGap[city];
    const after = tour.next[gap];
    const unit = spacing[city];
    let slot = at * TOUR_FEATURE_COUNT;
    // The first features are the city's affinity to each relation: outside the tour, then inside it.
    for (let relation = 0; relation < TOUR_RELATIONS; relation++) {
      for (let tie = ties.offsets[city]; tie < ties.offsets[city + 1]; tie++) {
        const other = ties.targets[tie];
        if (tour.contains(other)) {
          const flanksRival = other === rival || other === tour.next[rival];
          if (relation !== (other === gap || other === after ? 0 : flanksRival ? 1 : 2)) continue;
          features[slot + TOUR_RELATIONS + relation] += affinities[tie];
        } else if (relation === (bestGap[other] === gap ? 0 : bestGap[other] === rival ? 1 : 2)) {
          features[slot + relation] += affinities[tie];
          edgeWeights[end] = 2 * affinities[tie];
          neighbours[end++] = local[other];
        }
      }
      offsets[at * TOUR_RELATIONS + relation + 1] = end;
    }
    slot += 2 * TOUR_RELATIONS;

    const cost = Math.max(0, bestCost[city]);
    const regret = regrets[at];
    const inbound = Math.abs(tour.arc(gap, city));
    const outbound = Math.abs(tour.arc(city, after));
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
    features[slot++] = (2 * count) / spacing.length;
    features[slot++] = 4 / (1 + tour.gaps.length);
  }
  return {
    nodeCount: count,
    actorCount: count,
    features,
    offsets,
    neighbours: neighbours.slice(0, end),
    edgeWeights: edgeWeights.slice(0, end),
  };
}

/** Capped, since costs that break the triangle inequality can put the part above the whole. */
function ratio(part: number, whole: number): number {
  return whole > 0 ? Math.min(2, part / whole) : 0;
}
