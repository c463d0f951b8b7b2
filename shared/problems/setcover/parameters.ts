import type { ParameterTable, ValuesOf } from "../parameters.ts";

const share = (value: number, meaning: string, steered = false) =>
  ({ value, range: [0, 1], unit: "share of the remaining work", meaning, steered }) as const;

export const SET_COVER_PARAMETERS = {
  reductionShare: share(0.15, "For the reductions."),
  dominanceSize: {
    value: 48,
    range: [2, 512],
    unit: "entries",
    meaning: "Longer rows and columns are not tested for dominance.",
  },

  relaxationShare: share(0.25, "For the linear relaxation, whose prices also guide the searches.", true),
  relaxationPenalty: {
    value: 2,
    range: [0.5, 8],
    unit: "an element's least cost per element",
    meaning: "The penalty of the augmented Lagrangian.",
  },
  firstSweeps: {
    value: 2,
    range: [1, 10],
    unit: "sweeps",
    meaning: "These read every set. Later ones read only the promising sets.",
  },
  sweepsPerPricing: { value: 12, range: [2, 50], unit: "sweeps", meaning: "How often every set is priced." },
  relaxationPatience: {
    value: 3,
    range: [1, 20],
    unit: "pricings",
    meaning: "The relaxation ends after this many in a row without progress.",
  },
  leastProgress: {
    value: 2e-3,
    range: [1e-5, 0.05],
    unit: "share of the gap",
    meaning: "What counts as progress of the bound.",
  },
  greedyDiscount: {
    value: 0.8,
    range: [0, 0.99],
    unit: "share of a cost",
    meaning: "What the guided greedy rule takes off a set that the relaxation uses in full.",
  },
  coreWidth: {
    value: 6,
    range: [2, 40],
    unit: "sets for each element",
    meaning: "The first core problem.",
    steered: true,
  },
  coreGrowth: {
    value: 1.5,
    range: [1, 4],
    unit: "factor",
    meaning: "How much wider each later core problem is.",
  },

  annealingShare: share(0.8, "For annealing.", true),
  annealedCover: { value: 500, range: [0, 1e5], unit: "sets", meaning: "Smaller covers are not annealed." },
  leastAnnealing: {
    value: 50,
    range: [0, 1000],
    unit: "ns for each entry",
    meaning: "With less, annealing cools too fast to beat the greedy cover.",
  },
  hot: {
    value: 0.3,
    range: [0.05, 1],
    unit: "mean price times the root of a set's mean size",
    meaning: "The first temperature.",
    steered: true,
  },
  cold: { value: 0.105, range: [0.02, 0.3], unit: "as hot", meaning: "The last temperature.", steered: true },
  ownPrice: {
    value: 0.3,
    range: [0, 0.95],
    unit: "share",
    meaning: "How much of an element's worth is its own price. The rest is the mean price.",
  },
  firstPenalty: {
    value: 2.5,
    range: [1, 8],
    unit: "an element's worth",
    meaning: "Its weight when annealing starts.",
    steered: true,
  },
  penaltyGrowth: {
    value: 20,
    range: [0, 200],
    unit: "an element's worth",
    meaning: "What its weight would gain if it stayed uncovered throughout.",
    steered: true,
  },

  quickWeighting: {
    value: 2,
    range: [0, 50],
    unit: "µs for each element",
    meaning: "For the first row weighting, whose cover lets branching fix many sets.",
  },
  quickWeightingShare: share(0.1, "The most for the first row weighting."),
  weightingShare: share(0.3, "For row weighting between the two attempts at a proof.", true),
  lateWeightingShare: share(0.6, "For row weighting after them. The widest core problem gets the rest."),
  firstWeight: {
    value: 10,
    range: [0, 100],
    unit: "increments",
    meaning: "What an element of the mean price weighs when row weighting starts.",
    steered: true,
  },
  tabuTenure: { value: 4, range: [1, 20], unit: "moves", meaning: "How long a dropped set stays out." },

  quickBranchingShare: share(0.06, "For the first attempt at a proof."),
  branchingShare: share(0.45, "For the second attempt at a proof.", true),
  branchingElements: {
    value: 1000,
    range: [0, 5000],
    unit: "elements",
    meaning: "No proof is tried on more.",
  },
  branchingEntries: {
    value: 30_000,
    range: [0, 200_000],
    unit: "entries",
    meaning: "No proof is tried if reduced-cost fixing leaves more.",
  },
  nodeSweeps: { value: 6, range: [1, 30], unit: "sweeps", meaning: "Between two pricings at a node." },
  nodePricings: { value: 6, range: [1, 20], unit: "pricings", meaning: "The most at a node." },
  nodeLookAhead: {
    value: 3,
    range: [0, 10],
    unit: "factor",
    meaning: "A node is priced again if this many times its last progress would prune it.",
  },
} satisfies ParameterTable;

export type SetCoverParameters = ValuesOf<typeof SET_COVER_PARAMETERS>;
