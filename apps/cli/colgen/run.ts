import { parse } from "node:path";
import type { FamilyName } from "../../../shared/colgen/families/index.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { plotConvergence } from "../plot.ts";
import { solveByDeadline } from "./deadline.ts";
import { type ColgenFlags, checkFlags } from "./flags.ts";
import type { Report } from "./solve.ts";

/** The best that a run has reported. */
interface Outcome extends Pick<Report, "checked" | "root"> {
  bound: number;
  points: NonNullable<Report["point"]>[];
}

const STATUS_EVERY_MS = 5000;

export async function runColgen(
  family: FamilyName,
  file: string | undefined,
  flags: ColgenFlags,
): Promise<void> {
  const deadline = Date.now() + 1000 * (flags.timeLimit ?? Infinity);
  checkFlags(family, file, flags);
  const instance = file === undefined ? `${family}-${flags.generate}-${flags.seed}` : parse(file).name;
  const outcome: Outcome = { bound: 0, points: [] };
  const solve = deadline < Infinity ? solveByDeadline : (await import("./solve.ts")).solveTask;
  try {
    await solve({ family, file, instance, flags, deadline }, (news) => record(outcome, news));
  } catch (error) {
    // Pricing that runs out of room leaves the plan and the bound so far as good as they were.
    if (!(error instanceof EdgewiseError && error.kind === "limit" && outcome.checked)) throw error;
    console.error(`The search ended early. ${error.message}`);
  }

  const { checked, root, points } = outcome;
  if (flags.plot !== undefined && points.length > 0)
    await plotConvergence(flags.plot, { title: instance, runs: [{ strategy: flags.strategy, points }] });
  const lpValue = root?.optimal ? rounded(root.objective) : null;
  const bound = (flags.boundOnly ? lpValue : null) ?? rounded(outcome.bound);
  if (!checked && !flags.boundOnly) {
    const more = deadline < Infinity ? "--time-limit" : "--mip-seconds";
    const detail = `No plan was found, though one may exist: the bound is ${bound}. Raise ${more}.`;
    throw new EdgewiseError("unsolved", "none-found", detail);
  }
  const objective = checked?.objective ?? null;
  const gap = objective === null ? null : rounded(Math.max(0, objective - bound) / (objective || 1));
  const { iterations = points.length, pivots = null, columnsAdded = null, ms = null } = root ?? {};
  if (flags.json) {
    const result = { family, instance, bound, lpValue, objective, gap, plan: checked?.plan ?? null };
    console.log(
      JSON.stringify({ ...result, strategy: flags.strategy, iterations, pivots, columnsAdded, ms }),
    );
    return;
  }
  const seconds = (time: number): string => `${(time / 1000).toFixed(2)} s`;
  const lines = [
    lpValue === null
      ? `Bound     ${bound} (the root LP is unfinished)`
      : `LP bound  ${bound}${bound === lpValue ? "" : ` (rounded from ${lpValue})`}`,
    `Root LP   ${iterations} iterations${root ? `, ${columnsAdded} columns, ${pivots} pivots` : ""}`,
  ];
  if (ms) {
    const parts = (["master", "pricing", "selection"] as const).map((part) => `${part} ${seconds(ms[part])}`);
    lines.push(`Time      ${seconds(ms.total)}: ${parts.join(", ")}`);
  }
  const plan = checked
    ? [`Plan      ${objective}, checked; gap ${(100 * (gap ?? 0)).toFixed(2)}%`, "", ...checked.lines]
    : [];
  console.log([...lines, ...plan].join("\n"));
}

function record(outcome: Outcome, { bound = 0, checked, point, root }: Report): void {
  outcome.bound = Math.max(outcome.bound, bound);
  if (checked && checked.objective < (outcome.checked?.objective ?? Infinity)) outcome.checked = checked;
  if (point) {
    const period = ({ elapsedMs } = { elapsedMs: 0 }): number => Math.floor(elapsedMs / STATUS_EVERY_MS);
    if (period(point) > period(outcome.points.at(-1)))
      console.error(`${Math.round(point.elapsedMs / 1000)} s: master at ${rounded(point.objective)}`);
    outcome.points.push(point);
  }
  if (root) {
    outcome.root = root;
    outcome.points.push({ elapsedMs: root.ms.total, objective: root.objective });
    if (root.ms.total > STATUS_EVERY_MS && outcome.checked) console.error("Improving the plan");
  }
}

function rounded(value: number): number {
  return Number(value.toFixed(6));
}
