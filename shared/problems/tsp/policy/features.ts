import type { Observation } from "../../../nn/observation.ts";
import type { GreedyPaths } from "./greedy-paths.ts";
import type { PartialTour } from "./insertion.ts";
import type { Neighbourhoods } from "./neighbourhoods.ts";

/** Neighbours whose cheapest gap is the city's cheapest, its second cheapest, or neither. */
export const TOUR_RELATIONS = 3;
/** The relations to a city outside the tour, and then to one inside it. */
const KINDS = 2 * TOUR_RELATIONS;
/** Where each group starts among a city's features. The first is its affinity to each kind. */
const INSERTION_FEATURES = KINDS;
const PATH_FEATURES = INSERTION_FEATURES + 19;
export const TOUR_FEATURE_COUNT = PATH_FEATURES + 2 * KINDS + 3;

/**
 * The cities outside the tour, in the order of `tour.outside`. Every feature is a ratio of costs or a
 * count, so neither unit nor rotation matters, and no coordinates are needed.
 */
export function observeTour(tour: PartialTour, neighbourhoods: Neighbourhoods): Observation {
  const nodeCount = tour.outsideCount;
  const features = new Float32Array(nodeCount * TOUR_FEATURE_COUNT);
  describeInsertions(tour, neighbourhoods.spacing, features);
  for (const step of [1, -1]) describeGreedyPaths(tour, neighbourhoods.greedyPaths, step, features);
  return {
    nodeCount,
    actorCount: nodeCount,
    features,
    ...describeLikelyEdges(tour, neighbourhoods, features),
  };
}

/** The second-cheapest gap, or the only one. */
export function rivalGap({ bestGap, secondGap }: PartialTour, city: number): number {
  return secondGap[city] < 0 ? bestGap[city] : secondGap[city];
}

export function regretOf({ secondGap, secondCost, bestCost }: PartialTour, city: number): number {
  return secondGap[city] < 0 ? 0 : secondCost[city] - bestCost[city];
}

/** Whether `other` wants, or in the tour flanks, the first gap, the second or neither. */
function kindOf(tour: PartialTour, other: number, gap: number, rival: number): number {
  if (!tour.contains(other)) return tour.bestGap[other] === gap ? 0 : tour.bestGap[other] === rival ? 1 : 2;
  return TOUR_RELATIONS + (flanks(tour, other, gap) ? 0 : flanks(tour, other, rival) ? 1 : 2);
}

function flanks({ next }: PartialTour, city: number, gap: number): boolean {
  return city === gap || city === next[gap];
}

function describeLikelyEdges(
  tour: PartialTour,
  { likelyEdges, affinities }: Neighbourhoods,
  features: Float32Array,
): Pick<Observation, "offsets" | "neighbours" | "edgeWeights"> {
  const { outside, outsideCount, bestGap, places } = tour;
  const offsets = new Int32Array(outsideCount * TOUR_RELATIONS + 1);
  const neighbours = new Int32Array(affinities.length);
  const edgeWeights = new Float32Array(affinities.length);
  const kinds = new Uint8Array(affinities.length);
  let end = 0;
  for (let at = 0; at < outsideCount; at++) {
    const city = outside[at];
    const rival = rivalGap(tour, city);
    const firstEntry = likelyEdges.offsets[city];
    const lastEntry = likelyEdges.offsets[city + 1];
    for (let entry = firstEntry; entry < lastEntry; entry++) {
      kinds[entry] = kindOf(tour, likelyEdges.targets[entry], bestGap[city], rival);
      features[at * TOUR_FEATURE_COUNT + kinds[entry]] += affinities[entry];
    }
    for (let relation = 0; relation < TOUR_RELATIONS; relation++) {
      for (let entry = firstEntry; entry < lastEntry; entry++) {
        if (kinds[entry] !== relation) continue;
        edgeWeights[end] = 2 * affinities[entry];
        neighbours[end++] = places[likelyEdges.targets[entry]];
      }
      offsets[at * TOUR_RELATIONS + relation + 1] = end;
    }
  }
  return { offsets, neighbours: neighbours.subarray(0, end), edgeWeights: edgeWeights.subarray(0, end) };
}

/**
 * Where each city's greedy path leads in one direction: to a city of the tour, or else to its own end.
 * Both directions add to the same features, since a greedy path has no front.
 */
function describeGreedyPaths(
  tour: PartialTour,
  { cities, strengths }: GreedyPaths,
  step: number,
  features: Float32Array,
): void {
  let anchor = 0;
  let hops = 0;
  let confidence = 0;
  for (let place = step > 0 ? 0 : cities.length - 1; place >= 0 && place < cities.length; place += step) {
    const city = cities[place];
    const strength = strengths[step > 0 ? place : place + 1];
    const isAnchor = strength === 0 || tour.contains(city);
    anchor = isAnchor ? city : anchor;
    hops = isAnchor ? 0 : hops + 1;
    confidence = isAnchor ? 1 : confidence * strength;
    if (tour.contains(city)) continue;
    const rival = rivalGap(tour, city);
    const kind = kindOf(tour, anchor, tour.bestGap[city], rival);
    const reach = squash(hops) / 2;
    let slot = tour.places[city] * TOUR_FEATURE_COUNT + PATH_FEATURES;
    features[slot + kind] += 1;
    features[slot + KINDS + kind] += hops > 0 ? confidence : 0;
    slot += 2 * KINDS;
    features[slot++] += flanks(tour, anchor, rival) ? 1 : 0;
    features[slot++] += reach;
    features[slot] = step > 0 ? reach : Math.min(features[slot], reach);
  }
}

/** What each city's insertion costs and saves, alone and beside the others that want the same gaps. */
function describeInsertions(tour: PartialTour, spacing: Float64Array, features: Float32Array): void {
  const { outside, outsideCount, bestGap, bestCost, gapLength } = tour;
  const gapDemand = new Int32Array(gapLength.length);
  const gapTopRegret = new Float64Array(gapLength.length);
  const gapTopCost = new Float64Array(gapLength.length);
  let topRegret = 0;
  let topCost = 0;
  for (let at = 0; at < outsideCount; at++) {
    const city = outside[at];
    const gap = bestGap[city];
    gapDemand[gap]++;
    gapTopRegret[gap] = Math.max(gapTopRegret[gap], regretOf(tour, city));
    gapTopCost[gap] = Math.max(gapTopCost[gap], bestCost[city]);
    topRegret = Math.max(topRegret, gapTopRegret[gap]);
    topCost = Math.max(topCost, bestCost[city]);
  }
  for (let at = 0; at < outsideCount; at++) {
    const city = outside[at];
    const gap = bestGap[city];
    const rival = rivalGap(tour, city);
    const after = tour.next[gap];
    const perUnit = 1 / spacing[city];
    const cost = Math.max(0, bestCost[city]);
    const regret = regretOf(tour, city);
    const inbound = Math.abs(tour.arc(gap, city));
    const outbound = Math.abs(tour.arc(city, after));
    let slot = at * TOUR_FEATURE_COUNT + INSERTION_FEATURES;
    features[slot++] = squash(regret * perUnit);
    features[slot++] = squash(cost * perUnit);
    features[slot++] = 2 * ratio(regret, topRegret);
    features[slot++] = 2 * ratio(regret, gapTopRegret[gap]);
    features[slot++] = 2 * ratio(cost, topCost);
    features[slot++] = ratio(cost, gapTopCost[gap]);
    features[slot++] = 2 * ratio(regret, regret + cost);
    features[slot++] = squash(Math.abs(gapLength[gap]) * perUnit);
    features[slot++] = squash(Math.abs(gapLength[rival]) * perUnit);
    features[slot++] = squash(Math.min(inbound, outbound) * perUnit);
    features[slot++] = 2 * ratio(cost, inbound + outbound);
    features[slot++] = 2 * ratio(Math.min(inbound, outbound), inbound + outbound);
    features[slot++] = squash(gapDemand[gap]) - 1;
    features[slot++] = squash(gapDemand[rival]) - 1;
    features[slot++] = rival === after || rival === tour.previous[gap] ? 1 : 0;
    features[slot++] = squash(gapTopRegret[rival] * perUnit);
    features[slot++] = squash(gapTopCost[gap] * perUnit);
    features[slot++] = (2 * outsideCount) / spacing.length;
    features[slot++] = 4 / (1 + tour.gaps.length);
  }
}

/** Shaped like log(1 + x), but bounded, so that large instances stay in the trained range. */
function squash(x: number): number {
  return 5 - 5 / Math.sqrt(Math.sqrt(1 + x));
}

/** Capped, since costs that break the triangle inequality can put the part above the whole. */
function ratio(part: number, whole: number): number {
  return whole > 0 ? Math.min(2, part / whole) : 0;
}
