import { type ParameterTable, steered, tuned, type ValuesOf } from "../parameters.ts";

const SHARE = "share of the remaining work";

// biome-ignore format: one parameter a line
export const SET_COVER_PARAMETERS = {
  reductionShare: tuned(0.15, [0, 0.5], SHARE, "For the reductions."),
  dominanceSize: tuned(128, [2, 512], "entries", "Longer rows and columns are not tested for dominance."),

  relaxationShare: steered(0.2, [0, 0.6], SHARE, "For the linear relaxation, whose prices also guide the searches."),
  unguidedRelaxation: tuned(0.25, [0, 1], "factor", "On that share, where the prices say little."),
  guidedAspect: tuned(6, [1, 50], "sets for each element", "With equal costs and fewer sets, prices say too little to guide a search."),
  relaxationPenalty: tuned(2, [0.2, 8], "least cost per element", "The first penalty parameter of the augmented Lagrangian."),
  damping: tuned(0.5, [0.2, 1], "factor", "On the penalty parameter, each time that the bound falls."),
  leastDamping: tuned(0.1, [0.01, 1], "factor", "Dives keep at least this much of the first penalty parameter."),
  firstSweeps: tuned(2, [1, 10], "sweeps", "These read every set. Later ones read only the promising sets."),
  sweepsPerPricing: tuned(12, [2, 50], "sweeps", "How often every set is priced."),
  relaxationPatience: tuned(3, [1, 20], "pricings", "The relaxation ends after this many in a row without progress."),
  leastProgress: tuned(2e-3, [1e-5, 0.05], "share of the gap", "What counts as progress of the bound."),
  greedyDiscount: tuned(0.8, [0, 0.99], "share of a cost", "What the guided greedy rule takes off a set that the relaxation uses in full."),
  leastPartMs: tuned(0.1, [0.02, 100], "ms for each component", "With less, the components are searched together."),

  coreWidth: steered(6, [2, 60], "sets for each element", "The least that a core problem holds."),
  coreReach: steered(2, [0, 10], "gap for each chosen set", "It also holds every set of a lower reduced cost."),
  coreGrowth: tuned(1.4, [1, 4], "factor", "On both, after each row weighting that gains nothing."),

  quickWeightingShare: tuned(0.1, [0, 0.5], SHARE, "The most for the first row weighting, whose cover narrows the core problem."),
  quickWeighting: tuned(5, [0, 50], "µs for each element", "What that one takes if it can."),
  weightingShare: steered(0.35, [0, 1], SHARE, "For each later row weighting but the last, which gets the rest."),
  firstWeight: steered(48, [1, 400], "increments", "An element's mean weight at the start. More makes the search calmer."),
  halvingOverlap: tuned(4, [1, 1000], "elements", "That weight is halved where two sets of an element share so many."),
  priceWeight: steered(0.9, [0, 1], "share", "How far the first weights follow the prices, if the relaxation is tight."),
  unguidedPrices: tuned(0.5, [0, 1], "factor", "On that share, where the prices say little."),
  raisedElements: steered(1, [1, 12], "elements", "How many uncovered elements gain weight after a step that covers no more."),
  weightMemory: steered(12, [1, 100], "increments for each element", "After so many, every weight falls halfway back to its first value."),
  noise: steered(0.03, [0, 0.3], "chance", "That a step takes a random set of the element."),
  tabuTenure: steered(1, [1, 8], "steps", "How long a dropped set stays out."),
  gainFloor: steered(0, [0, 1], "share of the best gain for its cost", "Swaps are not worked out for sets that gain less."),

  tightGap: tuned(0.04, [0.005, 0.3], "share of the cost", "With a smaller gap the relaxation counts as tight."),
  firstRefinementShare: tuned(0.12, [0, 1], SHARE, "For the first refinement."),
  refinementShare: steered(0.6, [0, 1], SHARE, "For the second, if the relaxation is tight."),
  leastRefinement: tuned(1500, [0, 1e5], "ns for each entry", "With less work left, dives are too slow to pay."),
  entriesPerElement: tuned(150, [10, 1000], "entries", "At most so many count for that, since dives read only a core problem."),
  refinementWidth: tuned(5, [1, 20], "factor", "How much wider its core problem is, since a region needs other sets than the whole."),
  leastRegion: tuned(8, [2, 40], "sets", "The fewest that refinement frees at once."),
  regionGrowth: tuned(1.1, [1.01, 2], "factor", "A region grows by this after a dive that succeeds, and shrinks after one that fails."),
  diveSweeps: tuned(12, [2, 60], "sweeps", "Between two pricings in a dive."),
  divePricings: tuned(2, [1, 6], "pricings", "Before each rounding."),
  sureAmount: tuned(0.95, [0.6, 1], "value in the relaxation", "A dive takes every set that has this much."),
  roundedShare: tuned(0.1, [0.01, 0.5], "share of the fractional sets", "How many more it takes at once."),
  diveNoise: tuned(0.1, [0, 1], "share of a value", "Noise in the choice of those, so that dives differ."),

  quickBranchingShare: tuned(0.06, [0, 0.5], SHARE, "For the first attempt at a proof."),
  branchingShare: steered(0.5, [0, 0.95], SHARE, "For the second attempt at a proof."),
  provableGap: tuned(2, [0, 20], "chosen sets for each tenfold of the ms left", "No proof is tried across a wider gap."),
  branchingElements: tuned(1000, [0, 5000], "elements", "No proof is tried on more."),
  branchingEntries: tuned(30_000, [0, 200_000], "entries", "No proof is tried if reduced-cost fixing leaves more."),
  nodeSweeps: tuned(6, [1, 30], "sweeps", "Between two pricings at a node."),
  nodePricings: tuned(6, [1, 20], "pricings", "The most at a node."),
  nodeLookAhead: tuned(3, [0, 10], "factor", "A node is priced again if this many times its last progress would prune it."),
} satisfies ParameterTable;

export type SetCoverParameters = ValuesOf<typeof SET_COVER_PARAMETERS>;
