import { parse } from "node:path";
import { loadHighs } from "../../../node/highs.ts";
import { baselineSelection } from "../../../shared/colgen/baseline.ts";
import { FAMILIES, type FamilyName } from "../../../shared/colgen/families/index.ts";
import { solveInteger } from "../../../shared/colgen/integer.ts";
import { buildRequest, generateColumns, type LoopResult } from "../../../shared/colgen/loop.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { plotConvergence } from "../plot.ts";
import { type ColgenFlags, checkFlags } from "./flags.ts";
import { type CheckedPlan, JOBS, type Job } from "./jobs.ts";
import { openLog } from "./log.ts";
import { chooseStrategy } from "./strategy.ts";

interface Outcome {
  root: LoopResult;
  checked?: CheckedPlan;
}

const STATUS_EVERY_MS = 5000;

export async function runColgen(
  name: FamilyName,
  file: string | undefined,
  flags: ColgenFlags,
): Promise<void> {
  checkFlags(name, file, flags);
  const instance = file === undefined ? `${name}-${flags.generate}-${flags.seed}` : parse(file).name;
  const family = FAMILIES[name];
  const firstJob = JOBS[name](file, flags);
  const strategy = await chooseStrategy(family, flags);

  const solve = async (job: Job, runName: string): Promise<Outcome> => {
    const log = flags.log === undefined ? undefined : openLog(flags.log, runName);
    const points: { elapsedMs: number; objective: number }[] = [];
    let state: unknown;
    let nextStatus = STATUS_EVERY_MS;
    const root = await generateColumns(await loadHighs(), job.problem, {
      strategy,
      removal: family.removal,
      features: flags.features,
      timeLimitMs: 1000 * (flags.timeLimit ?? Infinity),
      onIteration({ request, selection, objective, elapsedMs }) {
        state = selection.state;
        log?.(request);
        points.push({ elapsedMs, objective });
        if (elapsedMs < nextStatus) return;
        nextStatus = elapsedMs + STATUS_EVERY_MS;
        console.error(`${Math.round(elapsedMs / 1000)} s: master at ${rounded(objective)}`);
      },
    });
    requireBound(job, root);
    log?.({ ...buildRequest(job.problem, root, [], flags.features), state });
    if (flags.plot !== undefined) {
      points.push({ elapsedMs: root.ms.total, objective: root.objective });
      await plotConvergence(flags.plot, { title: instance, runs: [{ strategy: flags.strategy, points }] });
    }
    if (flags.boundOnly) return { root };

    if (root.ms.total > STATUS_EVERY_MS)
      console.error(`LP bound ${rounded(root.objective)}; building a plan`);
    const options = { strategy: baselineSelection(family.baseline), mipSeconds: flags.mipSeconds };
    const uses = await solveInteger(await loadHighs(), job.problem, root, options);
    if (!uses) {
      const detail = `No plan was found, though one may exist: the LP bound is ${rounded(root.objective)}. Raise --mip-seconds.`;
      throw new EdgewiseError("unsolved", "none-found", detail);
    }
    const tightened = job.tightened?.(uses);
    return tightened ? solve(tightened, `${runName}-tightened`) : { root, checked: job.check(uses) };
  };

  const { root, checked } = await solve(firstJob, instance);
  const { iterations, pivots, columnsAdded, ms } = root;
  const bound = rounded(root.objective);
  const objective = checked?.objective ?? null;
  const gap = objective === null ? null : rounded(Math.max(0, objective - bound) / (objective || 1));
  if (flags.json) {
    const run = { strategy: flags.strategy, iterations, pivots, columnsAdded, ms };
    console.log(
      JSON.stringify({ family: name, instance, bound, objective, gap, plan: checked?.plan ?? null, ...run }),
    );
    return;
  }
  const seconds = (part: keyof typeof ms): string => `${(ms[part] / 1000).toFixed(2)} s`;
  console.log(
    [
      `LP bound  ${bound}`,
      `Root LP   ${iterations} iterations, ${columnsAdded} columns, ${pivots} pivots`,
      `Time      ${seconds("total")}: master ${seconds("master")}, pricing ${seconds("pricing")}, selection ${seconds("selection")}`,
      ...(checked
        ? [`Plan      ${objective}, checked; gap ${(100 * (gap ?? 0)).toFixed(2)}%`, "", ...checked.lines]
        : []),
    ].join("\n"),
  );
}

function requireBound(job: Job, { optimal, objective, columns, values }: LoopResult): void {
  if (!optimal) {
    const detail = `The root LP was not solved within --time-limit. Its master stood at ${rounded(objective)}, which is no bound.`;
    throw new EdgewiseError("limit", "time-limit", detail);
  }
  const needed = columns.find((column, at) => column.artificial && values[at] > 1e-6);
  if (needed) throw new EdgewiseError("unsolved", "infeasible", `No plan exists: ${job.obstacle?.(needed)}`);
}

function rounded(value: number): number {
  return Number(value.toFixed(6));
}
