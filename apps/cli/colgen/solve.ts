import { loadHighs } from "../../../node/highs.ts";
import { baselineSelection } from "../../../shared/colgen/baseline.ts";
import { FAMILIES, type FamilyName } from "../../../shared/colgen/families/index.ts";
import { solveInteger } from "../../../shared/colgen/integer.ts";
import { buildRequest, generateColumns, type LoopResult } from "../../../shared/colgen/loop.ts";
import { rootBound, roundBound } from "../../../shared/colgen/plan.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import type { ColgenFlags } from "./flags.ts";
import { type CheckedPlan, JOBS, type Job } from "./jobs.ts";
import { openLog } from "./log.ts";
import { chooseStrategy } from "./strategy.ts";

export interface Task {
  family: FamilyName;
  file: string | undefined;
  instance: string;
  flags: ColgenFlags;
  /** In the time of `Date.now`, or Infinity. */
  deadline: number;
}

/** News of a run. The first comes before any LP, with a bound and usually a plan. */
export interface Report {
  bound?: number;
  checked?: CheckedPlan;
  /** The master, after an iteration of the root LP. */
  point?: { elapsedMs: number; objective: number };
  root?: Pick<LoopResult, "optimal" | "objective" | "iterations" | "pivots" | "columnsAdded" | "ms">;
}

/** The root LP's share of the time, when a plan must follow it. Alone, it leaves time to prove a last bound. */
const ROOT_SHARE = { withPlan: 0.6, alone: 0.9 };
/** How often a root LP under a time limit stops to prove a bound, in case the limit ends it inside a solve. */
const CHECKPOINTS = 4;

/** Reports each better plan and bound as it is found, so that the run can be ended at any moment. */
export async function solveTask(task: Task, report: (news: Report) => void): Promise<void> {
  const { flags, deadline } = task;
  const job = JOBS[task.family](task.file, flags, deadline - Date.now());
  const { problem, firstPlan } = job;
  const reportBound = (bound: number): void =>
    report({ bound: roundBound(bound, problem.wholeCosts && !flags.boundOnly) });
  report({
    bound: roundBound(job.firstBound, problem.wholeCosts),
    checked: firstPlan && !flags.boundOnly ? job.check(firstPlan) : undefined,
  });

  const root = await solveRoot(task, job, report, reportBound);
  const { optimal, objective, iterations, pivots, columnsAdded, ms } = root;
  report({ root: { optimal, objective, iterations, pivots, columnsAdded, ms } });
  if (flags.boundOnly) return;
  if (optimal) reportBound(rootBound(problem, root));
  await solveInteger(await loadHighs(), problem, root, {
    strategy: baselineSelection(FAMILIES[task.family].baseline),
    mipSeconds: flags.mipSeconds,
    start: firstPlan,
    // HiGHS ends a MIP a little late, and its plan must still arrive.
    timeLimitMs: 0.95 * (deadline - Date.now()),
    onPlan: (uses) => report({ checked: job.check(uses) }),
  });
}

async function solveRoot(
  { family, instance, flags, deadline }: Task,
  { problem, obstacle }: Job,
  report: (news: Report) => void,
  reportBound: (bound: number) => void,
): Promise<LoopResult> {
  const log = flags.log === undefined ? undefined : openLog(flags.log, instance);
  const [highs, strategy] = [await loadHighs(), await chooseStrategy(FAMILIES[family], flags)];
  const timeLimitMs = (flags.boundOnly ? ROOT_SHARE.alone : ROOT_SHARE.withPlan) * (deadline - Date.now());
  let nextCheckpoint = timeLimitMs / CHECKPOINTS;
  // Stabilised duals give a far better bound than the master's own.
  let centre: ArrayLike<number> | undefined;
  let state: unknown;
  const root = await generateColumns(highs, problem, {
    strategy,
    removal: FAMILIES[family].removal,
    features: flags.features,
    timeLimitMs,
    onIteration({ request, selection, objective, elapsedMs }) {
      state = selection.state;
      centre = selection.pricingDuals ?? request.duals;
      log?.(request);
      report({ point: { elapsedMs, objective } });
      if (elapsedMs < nextCheckpoint) return;
      nextCheckpoint = elapsedMs + timeLimitMs / CHECKPOINTS;
      reportBound(problem.lowerBound(centre));
    },
  });
  if (!root.optimal) {
    reportBound(problem.lowerBound(centre ?? root.duals));
    return root;
  }
  const needed = root.columns.find((column, at) => column.artificial && root.values[at] > 1e-6);
  if (needed) throw new EdgewiseError("unsolved", "infeasible", `No plan exists: ${obstacle?.(needed)}`);
  log?.({ ...buildRequest(problem, root, [], flags.features), state });
  return root;
}
