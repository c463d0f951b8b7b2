import { sum } from "../../support/statistics.ts";
import { type Cell, table } from "../../support/table.ts";
import type { Group } from "./cases.ts";
import type { Outcome, Runner, Variant } from "./runner.ts";

export const NOT_RUN = "not run";

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function totalMs(outcomes: Outcome[]): number {
  return sum(outcomes.map(({ ms }) => ms.total));
}

function timeOuts(outcomes: Outcome[]): number {
  return outcomes.filter(({ optimal }) => !optimal).length;
}

function seconds(outcomes: Outcome[] | null): string {
  if (!outcomes) return NOT_RUN;
  const shown = (totalMs(outcomes) / 1000).toLocaleString("en-US", { maximumSignificantDigits: 3 });
  return timeOuts(outcomes) > 0 ? `> ${shown} (${timeOuts(outcomes)} timed out)` : shown;
}

/** A time-out on one side makes the figure a bound, and on both sides leaves none. */
function compare(
  ours: Outcome[] | null,
  theirs: Outcome[] | null,
  show: (speedUp: number) => string,
): string {
  if (!ours || !theirs || (timeOuts(ours) > 0 && timeOuts(theirs) > 0)) return "";
  const bound = timeOuts(theirs) > 0 ? "> " : timeOuts(ours) > 0 ? "< " : "";
  return bound + show(totalMs(theirs) / totalMs(ours));
}

const times = (speedUp: number) => speedUp.toFixed(2);
const saving = (speedUp: number) => percent(1 - 1 / speedUp);

export async function againstBaseline(runner: Runner, groups: Group[]): Promise<string> {
  const rows: Cell[][] = [];
  for (const group of groups) {
    const baseline = await runner.outcomes(group, "Baseline");
    const remote = await runner.outcomes(group, "Default");
    const local = await runner.outcomes(group, "Default, in process");
    const each =
      baseline && remote?.map((outcome, at) => compare([outcome], [baseline[at]], times)).join(", ");
    const cells = [remote, local].flatMap((ours) => [seconds(ours), compare(ours, baseline, times)]);
    rows.push([group.title, seconds(baseline), ...cells, each ?? ""]);
  }
  const header = [
    "Baseline, s",
    "Over HTTP, s",
    "Speed-up",
    "In process, s",
    "Speed-up",
    "Each instance over HTTP",
  ];
  return table(["Instances", ...header], rows);
}

/** A row for each variant of each group, set against the first variant. */
export async function breakdown(runner: Runner, groups: Group[], variants: Variant[]): Promise<string> {
  const rows: Cell[][] = [];
  for (const group of groups) {
    const reference = await runner.outcomes(group, variants[0]);
    for (const variant of variants) {
      let outcomes = await runner.outcomes(group, variant);
      if (variant === "MILP-S") outcomes = outcomes?.map(withoutSelection) ?? null;
      const total = (part: (outcome: Outcome) => number) => (outcomes ? sum(outcomes.map(part)) : "");
      rows.push([
        variant === variants[0] ? group.title : "",
        variant,
        seconds(outcomes),
        variant === variants[0] ? "" : compare(outcomes, reference, saving),
        ...(["master", "pricing", "selection"] as const).map((part) => total(({ ms }) => ms[part] / 1000)),
        total(({ iterations }) => iterations),
        total(({ pivots }) => pivots),
      ]);
    }
  }
  const header = ["Total, s", "Saved", "Master, s", "Pricing, s", "Selection, s", "Iterations", "Pivots"];
  return table(["Instances", "Strategy", ...header], rows);
}

function withoutSelection(outcome: Outcome): Outcome {
  const { total, selection } = outcome.ms;
  return { ...outcome, ms: { ...outcome.ms, selection: 0, total: total - selection } };
}

const ABLATION: [Variant, string, string][] = [
  ["Classical without advice", "proximal step alone", "none"],
  ["Plain GNN", "network alone", "none"],
  ["GNN-S", "both", "none"],
  ["GNN-S with pricing duals", "both", "pricing duals"],
  ["GNN-S with drop", "both", "drop"],
  ["Classical", "proximal step alone", "all"],
  ["Default", "both (the default)", "all"],
];

export async function ablation(runner: Runner, groups: Group[]): Promise<string> {
  const rows: Cell[][] = [];
  for (const [variant, ...names] of ABLATION) {
    const cells: Cell[] = [];
    for (const group of groups) {
      const outcomes = await runner.outcomes(group, variant);
      const work = outcomes && ` (${sum(outcomes.map((run) => run.iterations))} iterations)`;
      cells.push(seconds(outcomes) + (work ?? ""));
    }
    rows.push([...names, ...cells]);
  }
  return table(["Selector", "Advice", ...groups.map(({ title }) => `${title}, s`)], rows);
}
