/**
 * One step of a proximal bundle method on the master's duals (Kiwiel 1990; Briant, Lemaréchal, Meurdesoif, Michel,
 * Perrot and Vanderbeck, "Comparison of Bundle and Classical Column Generation", 2008). The bundle is the master's
 * columns and the candidates. With convexity rows, the descent test moves the stability centre and the master need
 * not be solved. Without them there is no bound to test, so the centre follows the master's duals, and the step is
 * a look-ahead to the next master.
 */
import { eligibleCandidates } from "../eligible.ts";
import { DEFAULTS, type Settings } from "../parameters.ts";
import type { Iteration } from "../request/iteration.ts";
import type { SelectOptions } from "../request/schemas.ts";
import { countNonZero, quotient } from "../vectors.ts";
import { findConvexity, type Subproblems, subproblemsOf } from "./convexity.ts";
import { Descent, type Start, type Trial } from "./descent.ts";
import { descentTest, naturalStep, pricingPoint, type Verdict } from "./descent-test.ts";
import { type History, historyOf } from "./history.ts";
import { Lagrangian, reducedCostsOf } from "./lagrangian.ts";
import { type ProximalProblem, proximalProblem } from "./proximal-problem.ts";
import { scaleMaster } from "./scaled-master.ts";
import { scalingBySolution, scalingBySubproblems, sidesOfSolution } from "./scaling.ts";
import { type Drift, driftOf, smoothedCentre } from "./smoothing.ts";

/** All that is worked out by hand about one request. */
export interface ProximalStep {
  iteration: Iteration;
  history: History;
  settings: Settings;
  problem: ProximalProblem;
  trial: Trial;
  /** The weight that the trial's duals deserve against the master's. */
  blend: number;
  stalls: number;
  /** Null for a master without convexity rows. */
  bundle: (Verdict & { subproblems: Subproblems; lagrangianAt(point: Float64Array): Lagrangian }) | null;
}

export type Situation = {
  iteration: Iteration;
  history: History;
  problem: ProximalProblem;
  skipSolves: boolean;
} & ({ drift: Drift } | { verdict: Verdict });

/** Gives the settings for one round. */
export type Control = (situation: Situation) => Settings;

export function proximalStep(
  iteration: Iteration,
  options: SelectOptions,
  control: Control = () => DEFAULTS,
  { looksAhead = true, history = historyOf(iteration, options) } = {},
): ProximalStep {
  const { master, tolerance } = iteration;
  const sides = history.solved || !iteration.sides ? sidesOfSolution(iteration) : iteration.sides;
  // One request on its own is served best by the look-ahead, which starts from the master's solution.
  const followed =
    looksAhead && (options.advise || history.centre) && (!history.solved || countNonZero(master.values) > 0);
  const convexity =
    followed && (iteration.convexity ?? findConvexity(iteration, sides, history.columns.flags));
  const common = { iteration, history, skipSolves: options.skipSolves };

  if (!convexity || convexity.length === 0) {
    const scaling = scalingBySolution(iteration, DEFAULTS.loadDamping);
    const eligible = eligibleCandidates(iteration);
    const scaled = scaleMaster(
      iteration,
      eligible,
      { values: master.values, sides: sidesOfSolution(iteration), noise: tolerance },
      scaling,
    );
    const problem = proximalProblem(scaled, null);
    const drift = driftOf(scaled, history, DEFAULTS);
    const settings = control({ ...common, problem, drift });
    const { centre, step, blend, stalls } = smoothedCentre(scaled, history, drift, settings);
    const trial = descend(
      problem,
      { values: problem.values, centre, step },
      looksAhead ? settings.firstSweeps : 0,
      settings.overRelaxation,
    );
    return { iteration, history, settings, problem, trial, blend, stalls, bundle: null };
  }

  const subproblems = subproblemsOf(iteration, convexity);
  const point = pricingPoint(iteration, history);
  const values =
    history.step > 0 || !history.solved ? Float64Array.from(history.columns.weights) : master.values;
  const lagrangianAt = (at: Float64Array) => new Lagrangian(iteration, sides, subproblems, at);
  const verdict = descentTest(lagrangianAt, point, values, history, options.exactPricing, DEFAULTS);
  const eligible = eligibleCandidates(
    iteration,
    options.skipSolves && history.solved ? reducedCostsOf(iteration.candidates, point) : undefined,
  );
  const scaling = scalingBySubproblems(iteration, subproblems, DEFAULTS.degreeDamping);
  const problem = proximalProblem(
    scaleMaster(iteration, eligible, { values, sides, noise: 0 }, scaling),
    subproblems,
  );
  const settings = control({ ...common, problem, verdict });
  const centre = quotient(verdict.centre, problem.scaled.dualUnits);
  const natural = naturalStep(problem.scaled, problem.rowScales, centre);
  const wanted =
    history.step > 0 ? history.step * verdict.stepChange * settings.stepChange : settings.firstStep * natural;
  const step = Math.max(natural / STEP_RANGE, Math.min(natural * STEP_RANGE, wanted));
  const trial = descend(
    problem,
    { values: problem.values, centre, step },
    settings.sweeps,
    settings.pairRelaxation,
  );
  return {
    iteration,
    history,
    settings,
    problem,
    trial,
    blend: 1 - settings.pricedShare,
    stalls: 0,
    bundle: { ...verdict, subproblems, lagrangianAt },
  };
}

/** A step that had no limits would overflow once the run has converged. */
const STEP_RANGE = 1e5;

export function descend(problem: ProximalProblem, start: Start, sweeps: number, relaxation: number): Trial {
  const descent = new Descent(problem, start, relaxation);
  for (let sweep = 0; sweep < sweeps; sweep++) descent.sweep();
  if (problem.simplices.length > 0) descent.priceOut();
  return descent.trial();
}
