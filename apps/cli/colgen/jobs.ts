import { readFileSync, statSync } from "node:fs";
import { readGtfs } from "../../../node/colgen/gtfs/read.ts";
import type { Column } from "../../../shared/colgen/column.ts";
import { checkDuties } from "../../../shared/colgen/families/crew/check.ts";
import { generateTimetable } from "../../../shared/colgen/families/crew/generate.ts";
import { TASKS } from "../../../shared/colgen/families/crew/network.ts";
import { crewPlan } from "../../../shared/colgen/families/crew/plan.ts";
import { crewProblem, type Duty, leastCrewCost } from "../../../shared/colgen/families/crew/problem.ts";
import { RULES, type Timetable } from "../../../shared/colgen/families/crew/timetable.ts";
import { firstFitDecreasing } from "../../../shared/colgen/families/cutting/first-fit.ts";
import { generateCutting } from "../../../shared/colgen/families/cutting/instance.ts";
import { checkPatterns, cuttingPlan } from "../../../shared/colgen/families/cutting/plan.ts";
import { cuttingProblem, leastRolls, type Pattern } from "../../../shared/colgen/families/cutting/problem.ts";
import { readCutting } from "../../../shared/colgen/families/cutting/read.ts";
import type { FamilyName } from "../../../shared/colgen/families/index.ts";
import { generateRouting } from "../../../shared/colgen/families/vrptw/generate.ts";
import { leastDistance, narrowWindows } from "../../../shared/colgen/families/vrptw/instance.ts";
import { checkRoutes, routingPlan, searchRoutes } from "../../../shared/colgen/families/vrptw/plan.ts";
import { routingProblem } from "../../../shared/colgen/families/vrptw/problem.ts";
import { readRouting } from "../../../shared/colgen/families/vrptw/read.ts";
import type { PlanProblem, Use } from "../../../shared/colgen/plan.ts";
import { decodeText } from "../../../shared/formats/decode.ts";
import { invalid, quote } from "../../../shared/formats/reading.ts";
import { enforceLimit, NODE_LIMITS } from "../../../shared/support/limits.ts";
import type { ColgenFlags } from "./flags.ts";
import { dutyLines, patternLines, routeLines } from "./plan-text.ts";

export interface CheckedPlan {
  plan: object;
  /** Recomputed by the check. */
  objective: number;
  lines: string[];
}

/** An instance, and how to turn its columns back into the user's own terms. */
export interface Job<C extends Column = Column> {
  problem: PlanProblem<C>;
  /** A plan and a lower bound that need no LP. */
  firstPlan: Use<C>[] | null;
  firstBound: number;
  /** Why no plan exists, when the LP cannot do without this artificial column. */
  obstacle?(artificial: C): string;
  check(uses: Use<C>[]): CheckedPlan;
}

const DEFAULT_SPEED = 25;
/** The routing search's share of a time limit. Where pricing is too slow to finish, its plan is the only one. */
const SEARCH_SHARE = 0.35;

type JobMaker = (file: string | undefined, flags: ColgenFlags, timeLimitMs: number) => Job;

export const JOBS: Record<FamilyName, JobMaker> = {
  vrptw(file, { generate = 0, seed, narrow, ng, rounding, boundOnly }, timeLimitMs) {
    const read =
      file === undefined
        ? { ...generateRouting(generate, seed), rounding }
        : readRouting(readBytes(file), rounding);
    const instance = narrow === undefined ? read : narrowWindows(read, narrow);
    const routes = boundOnly ? [] : searchRoutes(instance, seed, SEARCH_SHARE * timeLimitMs);
    // The fleet seldom binds and its row is in every column, so it joins the master only if a plan needs it all.
    const problem = routingProblem(instance, {
      ngSize: ng,
      limitFleet: !routes || routes.length === instance.vehicles,
    });
    return {
      problem,
      firstPlan: routes?.map((rows) => ({ column: problem.routeOf(rows), count: 1 })) ?? null,
      firstBound: leastDistance(instance),
      obstacle: () => `the customers need more vehicles than the ${instance.vehicles} in the file.`,
      check(uses) {
        const plan = routingPlan(instance, uses);
        return { plan, objective: checkRoutes(instance, plan), lines: routeLines(plan) };
      },
    };
  },

  crew(file, flags): Job<Duty> {
    const timetable =
      file === undefined ? generateTimetable(flags.generate ?? 0, flags.seed) : readFeed(file, flags);
    const problem = crewProblem(timetable);
    return {
      problem,
      firstPlan: problem.greedyPlan(),
      firstBound: leastCrewCost(timetable),
      obstacle: ({ rows }) =>
        `trip ${problem.network.trips[rows[0] / TASKS].id} fits no duty. A piece of work lasts ` +
        `${RULES.minPiece} to ${RULES.maxPiece} minutes, runs from and to the depot included. Is the depot in the right place?`,
      check(uses) {
        const plan = crewPlan(timetable, problem.network, uses);
        return { plan, objective: checkDuties(timetable, plan), lines: dutyLines(plan) };
      },
    };
  },

  cutting(file, { generate = 0, seed }): Job<Pattern> {
    const instance =
      file === undefined ? generateCutting(generate, seed) : readCutting(decodeText(readBytes(file)));
    return {
      problem: cuttingProblem(instance),
      firstPlan: firstFitDecreasing(instance),
      firstBound: leastRolls(instance),
      check(uses) {
        const plan = cuttingPlan(instance, uses);
        return {
          plan,
          objective: checkPatterns(instance, plan),
          lines: patternLines(plan, instance.capacity),
        };
      },
    };
  },
};

function readFeed(path: string, { date, depot, routes, speed = DEFAULT_SPEED }: ColgenFlags): Timetable {
  if (date === undefined || depot === undefined) {
    throw invalid("invalid-option", "A GTFS feed needs --date for the service day, and --depot.");
  }
  const day = readGtfs(path, {
    date,
    depot,
    speed,
    routes: routes?.split(",").flatMap((name) => name.trim() || []),
  });
  const { onDemand } = day;
  if (onDemand.length > 0) {
    const names = `${onDemand.slice(0, 5).map(quote).join(", ")}${onDemand.length > 5 ? ", ..." : ""}`;
    console.error(
      `Left out ${onDemand.length} on-demand ${onDemand.length > 1 ? "trips" : "trip"}, with no fixed times: ${names}`,
    );
  }
  return day;
}

function readBytes(path: string): Uint8Array {
  const stats = statSync(path);
  if (stats.isDirectory()) throw invalid("empty-body", `${path} is a folder. Name an instance file.`);
  enforceLimit(NODE_LIMITS, "bodyBytes", stats.size);
  return readFileSync(path);
}
