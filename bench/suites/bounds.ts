import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { readGtfs } from "../../node/colgen/gtfs/read.ts";
import { loadHighs } from "../../node/highs.ts";
import { baselineSelection } from "../../shared/colgen/baseline.ts";
import type { Column } from "../../shared/colgen/column.ts";
import { checkDuties } from "../../shared/colgen/families/crew/check.ts";
import { generateTimetable } from "../../shared/colgen/families/crew/generate.ts";
import { crewPlan } from "../../shared/colgen/families/crew/plan.ts";
import { crewProblem } from "../../shared/colgen/families/crew/problem.ts";
import type { Timetable } from "../../shared/colgen/families/crew/timetable.ts";
import { firstFitDecreasing } from "../../shared/colgen/families/cutting/first-fit.ts";
import { checkPatterns, cuttingPlan } from "../../shared/colgen/families/cutting/plan.ts";
import { cuttingProblem } from "../../shared/colgen/families/cutting/problem.ts";
import { readCutting } from "../../shared/colgen/families/cutting/read.ts";
import { FAMILIES, type Family } from "../../shared/colgen/families/index.ts";
import { checkRoutes, routingPlan, searchRoutes } from "../../shared/colgen/families/vrptw/plan.ts";
import { routingProblem } from "../../shared/colgen/families/vrptw/problem.ts";
import { readRouting } from "../../shared/colgen/families/vrptw/read.ts";
import { solveInteger } from "../../shared/colgen/integer.ts";
import { generateColumns } from "../../shared/colgen/loop.ts";
import type { PlanProblem, Use } from "../../shared/colgen/plan.ts";
import { readCsv } from "../support/data.ts";
import { mean } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";

const FOLDERS = ["solomon-100", "bpplib-falkenauer", "bpplib-hard28", "bpplib-waescher"];
const MIP_SECONDS = 2;
/** Trips, and the mean buses and drivers that Haase, Desaulniers and Desrosiers (2001) report. */
const PUBLISHED_CREWS = [
  { trips: 50, days: 10, buses: 14.2, drivers: 24.1 },
  { trips: 100, days: 3, buses: 24.9, drivers: 43.4 },
];
const CAIRNS = { date: "2014-06-04", depot: "750449", speed: 25, routes: ["110"] };

export async function run({ data, quick }: BenchOptions): Promise<string> {
  const bounds: Cell[][] = [];
  for (const folder of FOLDERS) {
    const known = readCsv<{ file: string; value: number; kind: string }>(data, folder, "best-known.csv");
    for (const { file, value } of known.filter(({ kind }) => kind.includes("lp-bound"))) {
      const text = readFileSync(join(data, folder, file), "utf8");
      const { bound, cost, seconds } = await (folder.startsWith("solomon") ? route(text) : cut(text));
      if (Math.abs(bound / value - 1) > 1e-6)
        throw new Error(`${file}: the LP bound is ${bound}, not ${value}.`);
      const optimum = known.find((row) => row.file === file && row.kind.startsWith("optimal"))?.value ?? "";
      bounds.push([
        parse(file).name,
        bound.toFixed(6),
        String(value),
        String(cost),
        String(optimum),
        seconds,
      ]);
    }
  }

  const crews: Cell[][] = [];
  const addCrews = async (name: string, timetables: Timetable[], published: string): Promise<void> => {
    const days: Awaited<ReturnType<typeof schedule>>[] = [];
    for (const timetable of timetables) days.push(await schedule(timetable));
    const means = (["buses", "drivers", "gapPercent", "seconds"] as const).map((part) =>
      mean(days.map((day) => day[part])),
    );
    crews.push([name, timetables[0].trips.length, published, ...means]);
  };
  for (const { trips, days, buses, drivers } of PUBLISHED_CREWS.slice(0, quick ? 1 : undefined)) {
    const timetables = Array.from({ length: quick ? 1 : days }, (_, seed) => generateTimetable(trips, seed));
    await addCrews(`Generated, mean of ${timetables.length}`, timetables, `${buses}, ${drivers}`);
  }
  await addCrews(
    "Cairns route 110, a weekday",
    [readGtfs(join(data, "gtfs", "cairns_gtfs.zip"), CAIRNS)],
    "",
  );

  return [
    "### LP bounds and plans",
    "Routes are elementary, and patterns hold no more than the demand. Every plan has passed the independent " +
      `check. Seconds cover the first plan, the root LP, a dive, and up to ${MIP_SECONDS} s of further dives and MIP, with the hand-written baseline.`,
    table(["Instance", "LP bound", "Reference bound", "Plan", "Optimum", "Seconds"], bounds),
    "Crew schedules, beside the means of Haase, Desaulniers and Desrosiers (2001) on other days of the same kind:",
    table(
      ["Timetable", "Trips", "Published buses, drivers", "Buses", "Drivers", "Gap to LP, %", "Seconds"],
      crews,
    ),
  ].join("\n\n");
}

async function solve<C extends Column>(
  { baseline, removal }: Family,
  problem: PlanProblem<C>,
  firstPlan: () => Use<C>[] | undefined | null,
): Promise<{ bound: number; uses: Use<C>[]; seconds: number }> {
  const started = performance.now();
  const strategy = baselineSelection(baseline);
  const start = firstPlan();
  const root = await generateColumns(await loadHighs(), problem, { strategy, removal });
  const uses = await solveInteger(await loadHighs(), problem, root, {
    strategy,
    mipSeconds: MIP_SECONDS,
    start,
  });
  if (!uses) throw new Error("No plan was found.");
  return { bound: root.objective, uses, seconds: (performance.now() - started) / 1000 };
}

async function route(text: string) {
  const instance = readRouting(text);
  const problem = routingProblem(instance, { ngSize: instance.sites.length });
  const solved = await solve(FAMILIES.vrptw, problem, () =>
    searchRoutes(instance, 0)?.map((rows) => ({ column: problem.routeOf(rows), count: 1 })),
  );
  return { ...solved, cost: checkRoutes(instance, routingPlan(instance, solved.uses)) };
}

async function cut(text: string) {
  const instance = readCutting(text);
  const solved = await solve(FAMILIES.cutting, cuttingProblem(instance), () => firstFitDecreasing(instance));
  return { ...solved, cost: checkPatterns(instance, cuttingPlan(instance, solved.uses)) };
}

async function schedule(timetable: Timetable) {
  const problem = crewProblem(timetable);
  const { bound, uses, seconds } = await solve(FAMILIES.crew, problem, problem.greedyPlan);
  const plan = crewPlan(timetable, problem.network, uses);
  const gapPercent = 100 * Math.max(0, 1 - bound / checkDuties(timetable, plan));
  return { buses: plan.buses, drivers: plan.duties.length, gapPercent, seconds };
}
