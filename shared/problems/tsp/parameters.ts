import type { Work } from "../../support/work.ts";
import { steered, tuned, type ValuesOf } from "../parameters.ts";

/**
 * A share is of the work that is left. A node is a city, or half of one with one-way costs. A scale is a
 * node's mean alpha-nearness to its best candidates. Values named "scarce" and "ample" are blended by `byBudget`.
 */
// biome-ignore format: one parameter a line
export const TOUR_PARAMETERS = {
  nearestPoints: tuned(5, [3, 10], "edges", "Nearest neighbours of each point, to which its quadrants add more."),
  nearestOthers: tuned(8, [5, 10], "edges", "Nearest neighbours of each node of a matrix or graph."),
  farEdgeShare: tuned(0.25, [0, 0.5], "share", "For candidate edges that lead out of clusters."),
  farEdgeNodeMs: tuned(0.002, [0, 0.02], "ms a node", "With less left, far edges are skipped."),
  longEdge: tuned(3, [1.5, 10], "mean edges", "The ends of longer tour edges get candidate edges to each other."),

  assignmentShare: steered(0.6, [0, 0.8], "share", "The most that the assignment relaxation may take."),
  assignmentGap: tuned(2e-4, [0, 0.01], "ratio", "A slow auction stops this close to its bound."),
  epsilonScaling: tuned(5, [2, 10], "factor", "How much finer the auction's bids get in each phase."),
  symmetrisedShare: steered(0.55, [0, 0.9], "share", "For the search of the two-way form of one-way costs."),
  symmetrisedCities: tuned(60, [13, 500], "cities", "With fewer, the two-way form serves only to find a first tour."),
  mostSkew: tuned(0.2, [0, 1], "ratio", "Costs are nearly symmetric up to this mean |there - back| / (there + back)."),
  mostOneWay: tuned(0.2, [0, 1], "ratio", "With more arcs that have no way back, the two-way form is no help to a first tour."),
  mostHubness: tuned(0.35, [0, 1], "ratio", "With more of the cheapest edges at hubs, even two-way costs get an assignment."),
  firstRepairShare: tuned(0.6, [0, 0.9], "share", "For finding a first tour, before bounding."),
  repairShare: tuned(0.9, [0, 1], "share", "For finding a first tour, after bounding."),
  firstWalk: tuned(4, [4, 256], "rotations", "Tried on each missing arc before the first augmenting paths."),
  repairRounds: steered(1, [0, 4], "rounds", "Of augmenting paths, for each new tour that has missing arcs."),

  usefulExtremes: tuned(0.6, [0, 1], "ratio", "The extreme points' bound is stated if it is this much of the first tour."),
  ascentShare: steered(0.12, [0, 0.5], "share", "For the subgradient ascent, unless a useful one needs more."),
  mostAscentShare: steered(0.33, [0, 0.6], "share", "The most that it then takes."),
  ascentBudgetNodeMs: tuned(0.006, [0, 0.05], "ms a node", "With less left, the ascent is skipped."),
  usefulAscentNodeMs: tuned(0.0025, [0.001, 0.02], "ms a node", "What the steps of a useful ascent cost."),
  leastAscentNodeMs: tuned(0.0015, [0, 0.01], "ms a node", "The least ascent whose bound is worth pricing all edges."),
  misledAscent: tuned(0.003, [0, 1], "ratio", "The ascent is repeated if pricing lowered its value by this much."),
  pricingShare: tuned(0.35, [0, 0.7], "share", "Of the ascent's work, for pricing all edges."),
  firstStep: tuned(0.3, [0.05, 1], "mean edges", "The ascent's first step."),
  warmStep: tuned(0.05, [0.01, 0.3], "mean edges", "Its first step from penalties that are nearly right."),
  lastStep: tuned(0.04, [0.005, 0.1], "mean edges", "Its last step, before momentum."),

  proofNodes: tuned(160, [0, 400], "nodes", "Branch and bound is tried up to this size."),
  proofShare: steered(0.5, [0, 0.9], "share", "For branch and bound."),
  firstSearchNodeMs: tuned(0.06, [0.01, 0.5], "ms a node", "For EAX before branch and bound."),
  firstSearchShare: tuned(0.4, [0, 0.9], "share", "If that search would take more, it takes all."),

  halfwayMs: steered(300, [10, 10_000], "ms", "At 3,000 nodes, this budget lies halfway between scarce and ample."),
  scarceCandidates: tuned(4, [3, 9], "edges", "The length of a candidate list."),
  ampleCandidates: steered(6.5, [4, 9], "edges", "The same."),
  promisingAlpha: tuned(0.15, [0, 1], "ratio", "An edge whose alpha is below this much of its cost may lengthen a list."),
  scarceSeedingShare: tuned(0.52, [0.1, 0.8], "share", "For building the population."),
  ampleSeedingShare: steered(0.2, [0.03, 0.6], "share", "The same. A larger population needs more generations."),
  mostTours: tuned(200, [10, 400], "tours", "The largest population."),
  scarceCostWeight: tuned(0.35, [0, 1], "ratio", "New tours rank edges by alpha plus this much of their cost."),
  ampleCostWeight: tuned(0.14, [0, 1], "ratio", "The same."),
  favour: tuned(0.5, [0, 3], "scales", "Taken off the rank of the edges of the two-way form's tour."),
  firstNoise: tuned(0.3, [0.05, 2], "scales", "Random noise in the ranks of the first new tour."),
  scarceNoiseGrowth: tuned(0.02, [0, 0.3], "scales", "Added to the noise with each tour."),
  ampleNoiseGrowth: tuned(0.08, [0, 0.3], "scales", "The same."),
  mostNoise: steered(1, [0.3, 4], "scales", "Where the noise stops growing."),
  scarceTemperature: tuned(0.3, [0, 2], "scales", "The price of lost entropy as EAX begins."),
  ampleTemperature: steered(1.2, [0, 4], "scales", "The same."),
  coldShare: tuned(0.1, [0, 0.5], "share", "The temperature reaches 0 with this much of EAX's work left."),
  fewChanges: tuned(0.1, [0.01, 1], "changes a tour", "A generation with fewer cools the population early."),
  cooling: tuned(0.7, [0.3, 0.95], "factor", "By how much."),
  eaxPatchReach: tuned(30, [5, 100], "places", "How far from a cut EAX looks for a way to join subtours."),
  pairingCycles: tuned(20, [0, 100], "AB-cycles", "With at most this many, one that splits the tour is tried with another."),
  finishNodeMs: tuned(0.002, [0, 0.02], "ms a node", "Kept for the 5-opt search that follows EAX."),
  finishShare: tuned(0.1, [0, 0.5], "share", "The most that is kept for it."),
};

export type TourParameters = ValuesOf<typeof TOUR_PARAMETERS>;

const HALFWAY_NODES = 3000;

/**
 * A scarce budget goes to a few good tours, and an ample one to diversity. What counts as ample grows
 * faster than the instance, since a larger one needs more generations too.
 */
export function byBudget(
  name: "Candidates" | "SeedingShare" | "CostWeight" | "NoiseGrowth" | "Temperature",
  parameters: TourParameters,
  nodes: number,
  work: Work,
): number {
  const [scarce, ample] = [parameters[`scarce${name}`], parameters[`ample${name}`]];
  const scale = nodes / HALFWAY_NODES;
  return (
    ample + (scarce - ample) / (1 + work.remainingMs / (parameters.halfwayMs * scale * Math.sqrt(scale)))
  );
}
