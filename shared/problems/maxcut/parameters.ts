import type { ParameterTable, ValuesOf } from "../parameters.ts";

const SHARE = "share of the remaining work";
/** The root of a node's squared weights, which is the field that it feels from neighbours on random sides. */
const FIELD = "random fields";
const HEAT = "share of the range from cold to hot";

// biome-ignore format: a table
export const PARAMETERS = {
  eliminationShare: { value: 0.3, range: [0.05, 0.8], unit: SHARE, meaning: "For removing nodes of low degree or with a dominant edge." },

  firstCycleShare: { value: 0.015, range: [0, 0.2], unit: SHARE, meaning: "For cycle packing, before the semidefinite bound." },
  lastCycleShare: { value: 0.07, range: [0, 0.5], unit: SHARE, meaning: "For cycle packing again, if it was cut short and the semidefinite bound did not beat it.", steered: true },
  cycleProbeShare: { value: 0.05, range: [0.01, 1], unit: SHARE, meaning: "What one length of cycle may take before it has to show results." },
  leastCycleYield: { value: 0.2, range: [0, 1], unit: "cycles for each root", meaning: "A length that packs fewer is given up after its probe." },

  semidefiniteShare: { value: 0.33, range: [0, 0.6], unit: SHARE, meaning: "The most for the semidefinite bound, which takes about half where that is enough.", steered: true },
  semidefiniteLeastGap: { value: 0.02, range: [0, 0.2], unit: "share of the cut", meaning: "A component with a smaller gap gets no semidefinite bound." },
  orderingShare: { value: 0.25, range: [0.05, 0.5], unit: SHARE, meaning: "For the minimum degree ordering, within the semidefinite bound." },
  mixingShare: { value: 0.55, range: [0.1, 1], unit: SHARE, meaning: "For the mixing method and one factorisation, within the semidefinite bound." },
  leastMixingSweeps: { value: 6, range: [2, 20], unit: "sweeps", meaning: "The semidefinite bound is not tried with fewer." },
  mostMixingSweeps: { value: 32, range: [20, 200], unit: "sweeps", meaning: "More sweeps than this gain little." },
  mixingMomentum: { value: 0.8, range: [0, 0.95], unit: "share of the step", meaning: "How far a vector moves past its best direction." },
  dualMargin: { value: 0.5, range: [0.05, 2], unit: "share, times the sweeps", meaning: "How much the dual values are raised to make them feasible." },

  tinyNodes: { value: 20, range: [4, 24], unit: "nodes", meaning: "A contracted graph up to this size is solved exactly, whatever work is left." },
  easyNodes: { value: 40, range: [10, 60], unit: "nodes", meaning: "Exact search usually closes a component up to this size." },
  exactNodes: { value: 60, range: [20, 120], unit: "nodes", meaning: "Exact search is tried on components up to this size." },
  easyExactShare: { value: 0.7, range: [0.1, 0.95], unit: SHARE, meaning: "For exact search, if no component that it tries exceeds easyNodes." },
  exactShare: { value: 0.4, range: [0, 0.9], unit: SHARE, meaning: "For exact search otherwise." },
  hubPriority: { value: 0.25, range: [0, 1], unit: "ratio", meaning: "What a node's whole weight counts for in the branching order, beside its weight to placed nodes." },

  hot: { value: 0.52, range: [0.15, 1.5], unit: FIELD, meaning: "The temperature at which a full annealing run starts.", steered: true },
  cold: { value: 0.1, range: [0.01, 0.3], unit: FIELD, meaning: "The temperature that a run cools to.", steered: true },
  quenchShare: { value: 0.08, range: [0.01, 0.5], unit: "share of a run", meaning: "The last part of a run, in which the temperature falls to 0." },
  leastHeat: { value: 0.3, range: [0, 1], unit: HEAT, meaning: "Where a run that has time for hardly a sweep starts." },
  sweepsToFullHeat: { value: 50, range: [5, 1000], unit: "sweeps", meaning: "So many sweeps raise a run's start by the whole range." },

  memeticShare: { value: 1, range: [0, 1], unit: SHARE, meaning: "For the memetic search. One annealing run gets the rest.", steered: true },
  leastMemeticSweeps: { value: 600, range: [0, 10_000], unit: "sweeps", meaning: "With fewer, one long run beats a population.", steered: true },
  leastSweepsPerNode: { value: 4, range: [0, 50], unit: "sweeps for each node", meaning: "What a population needs on a graph of small diameter, where contraction gains little.", steered: true },
  smallDiameter: { value: 1.5, range: [0.5, 4], unit: "times log2 of the nodes", meaning: "The depth of a breadth-first search up to which the diameter counts as small." },
  runsPerRootSweep: { value: 0.27, range: [0.05, 2], unit: "runs for each root of the sweeps", meaning: "More runs are shorter ones.", steered: true },
  populationPerRootRun: { value: 1.55, range: [0.5, 4], unit: "cuts for each root of the runs", meaning: "The size of the population.", steered: true },
  founderLength: { value: 2, range: [0.5, 8], unit: "children", meaning: "How long a run of the first generation takes." },
  leastChildHeat: { value: 0.15, range: [0, 1], unit: HEAT, meaning: "Each child starts at a random heat from this one up." },
  mostChildHeat: { value: 0.6, range: [0, 1], unit: HEAT, meaning: "The other end of that interval.", steered: true },
  childMergeShare: { value: 0.2, range: [0.02, 0.6], unit: SHARE, meaning: "For merging a child with its parent." },
  finalMergeShare: { value: 0.06, range: [0.01, 0.5], unit: SHARE, meaning: "For merging the last population." },
  mergeOverdraft: { value: 200, range: [0, 400], unit: "sweeps", meaning: "What a merge may overdraw, since stopping half way would waste the runs before it." },
} as const satisfies ParameterTable;

export type CutParameters = ValuesOf<typeof PARAMETERS>;
