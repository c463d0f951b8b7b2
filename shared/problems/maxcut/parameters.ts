import { steered, tuned, type ValuesOf } from "../parameters.ts";

const SHARE = "share of the remaining work";
/** The root of a node's squared weights, which is the field that it feels from neighbours on random sides. */
const FIELD = "random fields";
const HEAT = "share of the range from cold to hot";

// biome-ignore format: a table
export const PARAMETERS = {
  eliminationShare: tuned(0.3, [0.05, 0.8], SHARE, "For removing nodes of low degree or with a dominant edge."),
  roofShare: tuned(0.6, [0, 0.9], SHARE, "The most for roof duality."),
  leastHubShare: tuned(0.04, [0, 1], "share of the edges", "A node with so many is a hub, which calls for roof duality and a race."),

  firstCycleShare: tuned(0.015, [0, 0.2], SHARE, "For cycle packing, before the semidefinite bound."),
  lastCycleShare: tuned(0.07, [0, 0.5], SHARE, "For cycle packing again, if it was cut short and the semidefinite bound did not beat it."),
  cycleProbeShare: tuned(0.05, [0.01, 1], SHARE, "What one length of cycle may take before it has to show results."),
  leastCycleYield: tuned(0.2, [0, 1], "cycles for each root", "A length that packs fewer is given up after its probe."),

  semidefiniteShare: tuned(0.33, [0, 0.6], SHARE, "The most for the semidefinite bound, which takes about half where that is enough."),
  semidefiniteLeastGap: tuned(0.02, [0, 0.2], "share of the cut", "A component with a smaller gap gets no semidefinite bound."),
  orderingShare: tuned(0.25, [0.05, 0.5], SHARE, "For the minimum degree ordering, within the semidefinite bound."),
  mixingShare: tuned(0.55, [0.1, 1], SHARE, "For the mixing method and one factorisation, within the semidefinite bound."),
  leastMixingSweeps: tuned(6, [2, 20], "sweeps", "The semidefinite bound is not tried with fewer."),
  usualMixingSweeps: tuned(32, [6, 200], "sweeps", "More sweeps than this seldom gain much."),
  marginInGap: tuned(0.25, [0.05, 1], "share of the gap", "Sweeps go on while the margin makes up more than this."),
  mixingMomentum: tuned(0.8, [0, 0.95], "share of the step", "How far a vector moves past its best direction."),
  dualMargin: tuned(0.5, [0.05, 2], "share, times the sweeps", "How much the dual values are raised to make them feasible."),

  tinyNodes: tuned(20, [4, 24], "nodes", "A contracted graph up to this size is solved exactly, whatever work is left."),
  easyNodes: tuned(40, [10, 60], "nodes", "Exact search usually closes a component up to this size."),
  exactNodes: tuned(60, [20, 120], "nodes", "Exact search is tried on components up to this size."),
  easyExactShare: tuned(0.7, [0.1, 0.95], SHARE, "For exact search, if no component that it tries exceeds easyNodes."),
  exactShare: tuned(0.4, [0, 0.9], SHARE, "For exact search otherwise."),
  hubPriority: tuned(0.25, [0, 1], "ratio", "What a node's whole weight counts for in the branching order, beside its weight to placed nodes."),

  hot: steered(0.52, [0.15, 1.5], FIELD, "The temperature at which a full annealing run starts."),
  cold: steered(0.1, [0.01, 0.3], FIELD, "The temperature that a run cools to."),
  quenchShare: tuned(0.08, [0.01, 0.5], "share of a run", "The last part of a run, in which the temperature falls to 0."),
  leastHeat: tuned(0.3, [0, 1], HEAT, "Where a run that has time for hardly a sweep starts."),
  sweepsToFullHeat: tuned(50, [5, 1000], "sweeps", "So many sweeps raise a run's start by the whole range."),
  firstAcceptance: steered(0.1, [0.01, 0.5], "share of the losing hops", "How many a full run of basin hopping accepts at first."),
  lastAcceptance: tuned(0.003, [0.0003, 0.01], "share of the losing hops", "How many it accepts before it is quenched."),
  temperatureStep: tuned(0.05, [0.005, 0.3], "share", "How far an accepted loss lowers the temperature."),
  kickSamples: steered(3, [0, 10], "times the root of the mean degree", "A hop starts at the best of up to so many random nodes."),
  longestHop: tuned(48, [4, 100], "moves", "A descent stops here, or one that moved the hub would cross the whole graph."),
  raceShare: steered(0.08, [0, 0.3], SHARE, "For the race between annealing and basin hopping."),
  leastRaceDensity: tuned(0.25, [0, 1], "share of all pairs", "A graph without a hub has a race only if it is so dense."),

  memeticShare: steered(1, [0, 1], SHARE, "For the memetic search. One annealing run gets the rest."),
  leastMemeticSweeps: tuned(600, [0, 10_000], "sweeps", "With fewer, one long run beats a population."),
  leastSweepsPerNode: steered(4, [0, 50], "sweeps for each node", "What a population needs on a graph of small diameter, where contraction gains little."),
  smallDiameter: tuned(1.5, [0.5, 4], "times log2 of the nodes", "The depth of a breadth-first search up to which the diameter counts as small."),
  runsPerRootSweep: steered(0.27, [0.05, 2], "runs for each root of the sweeps", "More runs are shorter ones."),
  populationPerRootRun: tuned(1.55, [0.5, 4], "cuts for each root of the runs", "The size of the population."),
  founderLength: tuned(2, [0.5, 8], "children", "How long a run of the first generation takes."),
  leastChildHeat: tuned(0.15, [0, 1], HEAT, "Each child starts at a random heat from this one up."),
  mostChildHeat: steered(0.6, [0, 1], HEAT, "The other end of that interval."),
  childMergeShare: tuned(0.2, [0.02, 0.6], SHARE, "For merging a child with its parent."),
  finalMergeShare: tuned(0.06, [0.01, 0.5], SHARE, "For merging the last population."),
  mergeOverdraft: tuned(200, [0, 400], "sweeps", "What a merge may overdraw, since stopping half way would waste the runs before it."),
};

export type CutParameters = ValuesOf<typeof PARAMETERS>;
