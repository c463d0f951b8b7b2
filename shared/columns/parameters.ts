import { defaultsOf, type ParameterTable, steered, tuned, type ValuesOf } from "../problems/parameters.ts";

/** Every tuned value of column selection. A model's control layer sets the steered ones in each round. */
// biome-ignore format: one parameter a line
export const PARAMETERS = {
  // Without convexity rows, the centre follows the master's duals.
  pull: steered(0.09, [0.01, 0.5], "share of the way", "How far the centre moves toward the master's duals in a round."),
  heededDistance: tuned(0.45, [0.1, 3], "scaled duals", "The master's duals count in full up to this far from the centre."),
  dryPool: tuned(0.25, [0.05, 0.6], "share of the largest pool", "A smaller pool counts as drying up."),
  mostYield: tuned(0.78, [0.3, 1], "share", "How much of the centre's weight an empty pool gives to the master's duals."),
  doubtfulCost: tuned(2, [0.5, 8], "scaled cost", "At this best reduced cost, the first duals and an even split of the costs count alike."),
  leastStep: tuned(0.05, [0.01, 0.2], "scaled duals", "The least proximal step."),
  mostStep: tuned(0.25, [0.1, 1], "scaled duals", "The greatest proximal step."),
  stepByDistance: tuned(0.4, [0.1, 2], "ratio", "The step, for each unit of distance from the centre to the master's duals."),
  stepFactor: steered(1, [0.25, 4], "ratio", "Multiplies that step."),
  masterShare: steered(0.13, [0.02, 0.5], "share", "The weight of the master's duals in pricing, while the pool is full and they are near."),
  leastBlend: tuned(0.5, [0, 0.9], "share", "A weaker blend becomes 0: it steadies nothing, yet risks a second pricing round."),
  loadDamping: tuned(1.5, [1, 2], "power", "A row's step is divided by its load to this power."),
  firstSweeps: tuned(8, [2, 30], "sweeps", "Of the descent, before the network runs."),
  furtherSweeps: tuned(6, [2, 30], "sweeps", "Of the descent, after it."),
  overRelaxation: tuned(1.5, [1, 1.9], "ratio", "How far each move goes, against the move that is best for itself."),
  sureBlocks: steered(3, [0.5, 12], "blocks", "Disjoint blocks that are always taken, so that a run keeps moving."),
  blindBlocks: tuned(8, [1, 16], "blocks", "The same when the master is not sent, and the step cannot tell what the candidates must fit."),
  taskLoad: tuned(2.5, [1.5, 5], "usual demands", "A row with a greater load is a resource that columns share, and does not part blocks."),
  smallPool: steered(0.4, [0, 2], "candidates a row", "A smaller pool is taken whole: leaving any out risks a further round."),
  advisedDoubt: steered(0.1, [0.01, 1], "ratio", "With advice the step sees further than the expert, so a score must be this much nearer to 1."),
  keptARow: tuned(1.1, [0.7, 4], "columns a row", "What `drop` leaves. A smaller master pivots faster, but needs more rounds."),
  keptBesides: tuned(180, [0, 1000], "columns", "What it leaves besides."),
  crowded: tuned(1.1, [1, 2], "ratio", "Deleting costs the solver something, so it waits until the master is this much too large."),
  stuckFall: tuned(0.01, [0, 0.1], "share of the objective", "A round in which the objective falls by more is not stuck."),
  stuckHeed: tuned(0.25, [0, 1], "share", "A round that heeds the master's duals more than this is not stuck."),
  stuckPool: tuned(0.5, [0.1, 1], "share of the largest pool", "A solve counts as stalled if the pool is smaller while the master's duals are not heeded."),
  stallPatience: tuned(12, [3, 50], "solves", "After this many stalled solves, advice gives way to adding every improving column."),

  // With convexity rows, the centre moves by the descent test.
  richPool: tuned(2, [1, 10], "candidates a subproblem", "A partitioning master that is solved every round and has larger pools is served better by smoothing."),
  stepRange: tuned(1e4, [100, 1e8], "ratio", "The step stays this near to the natural one, or it would overflow once the run has converged."),
  firstStep: steered(0.1, [0.003, 3], "share of a column's cost", "By how much a reduced cost changes, at the first step, when a subproblem changes column."),
  seriousShare: tuned(0.05, [0.001, 0.4], "share of the predicted rise", "The Lagrangian must rise by this much for the centre to move."),
  goodShare: tuned(0.3, [0.2, 0.9], "share of the predicted rise", "A rise of this much lengthens the step."),
  growth: tuned(2, [1.1, 6], "ratio", "By how much the step lengthens."),
  shrinkage: tuned(0.6, [0.1, 0.95], "ratio", "By how much it shortens after too many null steps."),
  nullPatience: tuned(2, [1, 10], "null steps", "How many in a row are too many."),
  stepChange: steered(1, [0.3, 3], "ratio", "Multiplies the step in every round."),
  degreeDamping: tuned(1.3, [0, 2], "power", "A row's step is divided by its relative number of entries to this power."),
  sweeps: tuned(20, [4, 100], "sweeps", "The most that the descent makes."),
  accuracy: tuned(0.1, [0.01, 1], "share of the proximal term", "The descent stops at this duality gap."),
  negligibleGap: tuned(0.05, [0, 0.5], "share of a subproblem's mean gap", "A column that adds less to the gap is not moved."),
  pairRelaxation: tuned(1.4, [1, 1.9], "ratio", "How far each move goes, against the move that is best for itself."),
  solveBelow: steered(7e-3, [1e-8, 0.01], "share of the Lagrangian's rise so far", "A smaller rise a round, predicted or achieved, calls for a solve."),
  nodeSolves: tuned(10, [0, 50], "solves", "A new node's master is nearly optimal, so this many rounds each get a solve."),
  riseMemory: tuned(0.6, [0.3, 0.9], "share", "The weight of earlier rounds in the mean rise of the Lagrangian."),
  mostUnsolved: tuned(50, [1, 100], "rounds", "A solve comes after this many rounds without one."),
  pricedShare: steered(0.35, [0.01, 0.9], "share", "The weight of the master's duals in pricing after a solve."),
  provingShare: tuned(0.65, [0, 1], "share", "The least such weight after a solve that gained nothing."),
  perSubproblem: steered(1, [0.5, 20], "columns", "Candidates of each subproblem that are taken even if the step gives them no weight."),
  idleRounds: steered(0.5, [0, 30], "rounds", "A column may go once it has had no weight for longer than this."),
  weightedABasic: tuned(1.1, [0.8, 10], "ratio", "How many columns may start a descent with a weight, for each that a basis would have."),
  keptABasic: steered(2.6, [1, 8], "ratio", "What `drop` leaves, for each column that a basis would have."),
  keptEarly: tuned(0.55, [0.3, 1], "share", "The share of those that it leaves until the second solve."),
} satisfies ParameterTable;

export type Settings = ValuesOf<typeof PARAMETERS>;

export const DEFAULTS: Settings = defaultsOf(PARAMETERS);
