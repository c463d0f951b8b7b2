/**
 * One step of a proximal bundle method on the master's duals (Kiwiel 1990; Briant, Lemaréchal, Meurdesoif, Michel,
 * Perrot and Vanderbeck, "Comparison of Bundle and Classical Column Generation", 2008). The bundle is the master's
 * columns and the candidates. With convexity rows, the descent test moves the stability centre and the master need
 * not be solved. Without them there is no bound to test, so the centre follows the master's duals, and the step is
 * a look-ahead to the next master.
 */
import { eligibleCandidates } from "../eligible.ts";
import { DEFAULTS, type Settings } from "../parameters.ts";
import type { Iteration, Sides } from "../request/iteration.ts";
import type { SelectOptions } from "../request/schemas.ts";
import { countNonZero, quotient } from "../vectors.ts";
import { findConvexity, isPartitioning, type Subproblems, subproblemsOf } from "./convexity.ts";
import { descend, lookAhead, type Trial } from "./descent.ts";
import { descentTest, naturalStep, pricingPoint, type Verdict } from "./descent-test.ts";
import { type History, historyOf } from "./history.ts";
import { Lagrangian, reducedCostsOf } from "./lagrangian.ts";
import { type ProximalProblem, proximalProblem } from "./proximal-problem.ts";
import { basisSize, pruneWeights } from "./prune.ts";
import { scaleMaster } from "./scaled-master.ts";
import { scalingBySolution, scalingBySubproblems, sidesOfSolution } from "./scaling.ts";
import { type Drift, driftOf, smoothedCentre, stallOf } from "./smoothing.ts";

/** All that is worked out about one request before the graph network runs. */
export interface ProximalStep {
  iteration: Iteration;
  history: History;
  settings: Settings;
  problem: ProximalProblem;
  trial: Trial;
  /** The weight that the trial's duals deserve against the master's. */
  blend: number;
  stalls: number;
  /** Null where the centre moves by smoothing. */
  bundle: (Verdict & { subproblems: Subproblems; lagrangianAt(point: Float64Array): Lagrangian }) | null;
}

/** What is known when a round's settings are chosen. */
export type Situation = { history: History; problem: ProximalProblem } & (
  | { drift: Drift }
  | { verdict: Verdict; skipSolves: boolean; relativeStep: number }
);

export interface StepOptions {
  history?: History;
  /** Gives the settings for this round. */
  control?(situation: Situation): Settings;
  /** False leaves the master's solution as the trial. */
  looksAhead?: boolean;
}

export function proximalStep(
  iteration: Iteration,
  options: SelectOptions,
  given: StepOptions = {},
): ProximalStep {
  const { history = historyOf(iteration, options), control = () => DEFAULTS, looksAhead = true } = given;
  const sides = history.solved || !iteration.sides ? sidesOfSolution(iteration) : iteration.sides;
  const subproblems = looksAhead ? subproblemsFor(iteration, options, history, sides) : null;
  const rest = { history, control, looksAhead };
  return subproblems
    ? stepByDescentTest(iteration, options, sides, subproblems, rest)
    : stepBySmoothing(iteration, history.solved ? sides : sidesOfSolution(iteration), rest);
}

/** Null where the descent test cannot be used, or does not pay. */
function subproblemsFor(
  iteration: Iteration,
  options: SelectOptions,
  history: History,
  sides: Sides,
): Subproblems | null {
  // A request without advice is served best by the look-ahead, which starts from the master's solution.
  if (!options.advise && !history.centre) return null;
  if (history.solved && countNonZero(iteration.master.values) === 0) return null;
  // Where there were none to find, looking again now and then is enough.
  if (
    !iteration.convexity &&
    history.step === 0 &&
    !history.otherNode &&
    history.solves > 2 &&
    history.solves % 8 !== 0
  )
    return null;
  const rows = iteration.convexity ?? findConvexity(iteration, sides, history.columns.flags);
  if (!rows || rows.length === 0) return null;
  const subproblems = subproblemsOf(iteration, rows);
  const pool = Math.max(history.largestPool, iteration.candidates.costs.length);
  const rich = !options.skipSolves && pool > DEFAULTS.richPool * rows.length;
  return rich && isPartitioning(iteration, sides, subproblems) ? null : subproblems;
}

function stepBySmoothing(
  iteration: Iteration,
  sides: Sides,
  { history, control, looksAhead }: Required<StepOptions>,
): ProximalStep {
  const solution = {
    values: iteration.master.values,
    sides,
    noise: iteration.tolerance,
  };
  const scaling = scalingBySolution(iteration, DEFAULTS.loadDamping);
  const scaled = scaleMaster(iteration, eligibleCandidates(iteration), solution, scaling);
  const problem = proximalProblem(scaled, null);
  const drift = driftOf(scaled, history, DEFAULTS);
  const settings = control({ history, problem, drift });
  const { centre, step, blend, stalls } = smoothedCentre(scaled, history, drift, settings);
  const trial = lookAhead(
    problem,
    { values: problem.values, centre, step },
    looksAhead ? settings.firstSweeps : 0,
  );
  return { iteration, history, settings, problem, trial, blend, stalls, bundle: null };
}

function stepByDescentTest(
  iteration: Iteration,
  { exactPricing, skipSolves }: SelectOptions,
  sides: Sides,
  subproblems: Subproblems,
  { history, control }: Required<StepOptions>,
): ProximalStep {
  const point = pricingPoint(iteration, history);
  // A solution of the master is exact and sparse, so it is a better start than the last rough descent.
  const values = history.solved ? iteration.master.values : new Float64Array(history.columns.weights);
  const lagrangianAt = (at: Float64Array) => new Lagrangian(iteration, sides, subproblems, at);
  const verdict = descentTest(lagrangianAt, point, values, history, exactPricing, DEFAULTS);

  const elsewhere = skipSolves && history.solved ? reducedCostsOf(iteration.candidates, point) : undefined;
  const slackRows = [...subproblems.rows].filter(
    (row) => sides.upper[row] < Infinity && sides.lower[row] < sides.upper[row],
  );
  const scaling = scalingBySubproblems(iteration, subproblems, DEFAULTS.degreeDamping);
  const scaled = scaleMaster(
    iteration,
    eligibleCandidates(iteration, elsewhere),
    { values, sides, noise: 0 },
    scaling,
    slackRows,
  );
  const problem = proximalProblem(scaled, subproblems);

  const centre = quotient(verdict.centre, scaled.dualUnits);
  const natural = naturalStep(scaled, problem.rowScales, centre);
  const settings = control({
    history,
    problem,
    verdict,
    skipSolves,
    relativeStep: history.step / natural || 1,
  });
  const { stepRange, firstStep, stepChange } = settings;
  const wanted = history.step > 0 ? history.step * verdict.stepChange * stepChange : firstStep * natural;
  const step = Math.max(natural / stepRange, Math.min(natural * stepRange, wanted));
  // Once the objective stands still, the master's own duals are what is left to cut off.
  const standsStill = history.solved && history.solves > 0 && !history.progressed;
  const masterShare = Math.max(settings.pricedShare, standsStill ? settings.provingShare : 0);
  pruneWeights(problem, settings.weightedABasic * basisSize(problem, centre));
  return {
    iteration,
    history,
    settings,
    problem,
    trial: descend(problem, { values: problem.values, centre, step }, settings),
    blend: (1 - stallOf(history, settings) / 2) * (1 - masterShare),
    // Solve after solve that leaves the centre where it is shows that the steps have stopped helping.
    stalls:
      verdict.centre === point ? Math.max(0, history.stalls - 1) : history.stalls + Number(history.solved),
    bundle: { ...verdict, subproblems, lagrangianAt },
  };
}
