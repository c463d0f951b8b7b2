import type { Columns } from "../request/iteration.ts";
import type { Advice } from "./advice.ts";
import type { Trial } from "./descent.ts";
import type { History } from "./history.ts";
import { identitiesOf } from "./identity.ts";
import type { ProximalStep } from "./proximal-step.ts";
import { type KnownColumns, knownColumns, PINNED, type RunState, SELECTED } from "./state.ts";

export function nextState(
  step: ProximalStep,
  trial: Trial,
  selected: number[],
  advice: Omit<Advice, "state">,
): RunState {
  const { iteration, history, bundle } = step;
  const { scaled } = step.problem;
  const columns = withSelected(history, iteration.candidates, selected);
  if (bundle) {
    const places = new Map(selected.map((column, at) => [column, history.columns.keys.length + at]));
    for (let column = 0; column < scaled.candidateCount; column++) {
      const place = places.get(scaled.origins[column]);
      if (place !== undefined) columns.weights[place] = trial.values[column];
    }
  }
  return {
    ...history,
    ...(history.solved && afterSolve(history, scaled.candidateCount)),
    bound: advice.bound,
    blend: advice.blend,
    stalls: step.stalls,
    unsolvedRounds: advice.next === "price" ? history.unsolvedRounds + 1 : 0,
    centre: bundle?.centre ?? advice.pricingDuals,
    advised: bundle ? advice.pricingDuals : new Float64Array(0),
    centreValue: bundle?.centreValue ?? -Infinity,
    ...risesAfter(step),
    nullSteps: bundle?.nullSteps ?? 0,
    step: bundle ? trial.step : 0,
    columns,
  };
}

export function risesAfter({
  history,
  bundle,
  settings,
}: ProximalStep): Pick<RunState, "totalRise" | "recentRise"> {
  const judged = bundle && history.centreValue > -Infinity;
  const rise = judged ? Math.max(0, bundle.centreValue - history.centreValue) : 0;
  return {
    totalRise: history.totalRise + rise,
    recentRise: rise + settings.riseMemory * (history.recentRise - rise),
  };
}

function afterSolve({ objective, leastObjective, largestPool, solves, owedSolves }: History, pool: number) {
  return {
    leastObjective: Math.min(objective, leastObjective),
    largestPool: Math.max(pool, largestPool),
    solves: solves + 1,
    owedSolves: Math.max(0, owedSolves - 1),
  };
}

/** The master's columns, and then the selected ones, which the caller will add. */
export function withSelected(
  { columns: held, firstRows, solved }: History,
  candidates: Columns,
  selected: number[],
): KnownColumns {
  const count = held.keys.length;
  const columns = knownColumns(count + selected.length);
  for (const name of Object.keys(held) as (keyof KnownColumns)[]) columns[name].set(held[name]);
  const { keys } = identitiesOf(candidates, firstRows, selected);
  columns.keys.set(keys, count);
  columns.firstUppers.fill(Number.NaN, count);
  columns.flags.fill(SELECTED, count);
  // The best candidate of a solved master must reach the next solve, or that could be the same as this one.
  if (solved && selected.length > 0) columns.flags[count] |= PINNED;
  return columns;
}
