/**
 * Vehicle and crew scheduling: Haase, Desaulniers and Desrosiers, "Simultaneous Vehicle and Crew Scheduling in Urban
 * Mass Transit Systems", 2001. Ours prices a duty as a pair of pieces from a table, not by labelling.
 */
import { type Column, reducedCost, type Sense } from "../../column.ts";
import type { PlanProblem, Use } from "../../plan.ts";
import { greedyDuties } from "./greedy.ts";
import { buildNetwork, type CrewNetwork, EVENTS, TASKS } from "./network.ts";
import { PieceTable } from "./pieces.ts";
import { bestDuties } from "./pricer.ts";
import { RULES, type Timetable } from "./timetable.ts";

/** A piece of work: its first and last event, and the trips that it touches. */
export interface Stretch {
  from: number;
  to: number;
  trips: number[];
}

/** The bus count and the artificial columns for trips that no duty covers yet have no pieces. */
export interface Duty extends Column {
  pieces: Stretch[];
}

export interface CrewProblem extends PlanProblem<Duty> {
  network: CrewNetwork;
  /** A plan that needs no LP, if the greedy rule finds one. */
  greedyPlan(): Use<Duty>[] | null;
}

const TOLERANCE = 1e-3;
const UNCOVERED_COST = 100 * RULES.driverCost;

/** Four task rows a trip, then one row for each time at which the buses out are counted. */
export function crewProblem(timetable: Timetable): CrewProblem {
  const network = buildNetwork(timetable);
  const { trips, time, signOn, signOff, countTimes, countsBefore } = network;
  const taskRows = trips.length * TASKS;
  const countRows = countTimes.map((_, count) => taskRows + count);
  const senses = [...new Array<Sense>(taskRows).fill("="), ...countRows.map((): Sense => "<=")];

  const toDuty = (pieces: Stretch[]): Duty => {
    const rows: number[] = [];
    let cost = RULES.driverCost;
    for (const { from, to, trips: served } of pieces) {
      cost += time[to] - time[from];
      for (const trip of served) {
        const last = Math.min(TASKS, to - trip * EVENTS);
        for (let task = Math.max(0, from - trip * EVENTS); task < last; task++)
          rows.push(trip * TASKS + task);
      }
    }
    for (const { from, to } of pieces) {
      for (let count = countsBefore[from]; count < countsBefore[to]; count++) rows.push(taskRows + count);
    }
    return { cost, rows, pieces };
  };

  const ownDuties = trips.map((_, trip) => {
    const duty = toDuty([{ from: trip * EVENTS, to: trip * EVENTS + TASKS, trips: [trip] }]);
    const minutes = duty.cost - RULES.driverCost;
    const allowed = minutes >= RULES.minPiece && minutes <= RULES.maxPiece;
    return allowed ? duty : { ...duty, cost: UNCOVERED_COST, pieces: [], artificial: true };
  });
  const buses: Duty = { cost: RULES.busCost, rows: countRows, coefs: countRows.map(() => -1), pieces: [] };

  // Built on first use: at the largest size it takes seconds, which a first plan should not wait for.
  let table: PieceTable | undefined;
  const dutiesBelow = (duals: ArrayLike<number>, limit: number): Duty[] => {
    table ??= new PieceTable(network);
    const pieces = table;
    pieces.update(duals);
    return bestDuties(network, pieces, limit - RULES.driverCost).map((duty) =>
      toDuty(duty.map((piece) => ({ from: piece.from, to: piece.to, trips: pieces.tripsOf(piece) }))),
    );
  };

  return {
    network,
    wholeCosts: true,
    rhs: senses.map((sense) => (sense === "=" ? 1 : 0)),
    senses,
    tolerance: TOLERANCE,
    initialColumns: [buses, ...ownDuties],
    price: (duals) => dutiesBelow(duals, -TOLERANCE),
    // Farley's bound: the duals are scaled down until neither the bus count nor any duty prices out.
    lowerBound(given) {
      const duals = Array.from(given, (dual, row) => (row < taskRows ? dual : Math.min(0, dual)));
      const least = dutiesBelow(duals, 0).reduce((best, duty) => Math.min(best, reducedCost(duty, duals)), 0);
      const excess = Math.max(-least / RULES.driverCost, -reducedCost(buses, duals) / RULES.busCost);
      return duals.slice(0, taskRows).reduce((sum, dual) => sum + dual, 0) / (1 + excess);
    },
    greedyPlan() {
      const duties = greedyDuties(network)?.map(toDuty);
      if (!duties) return null;
      const out = new Int32Array(senses.length);
      for (const { rows } of duties) for (const row of rows) out[row]++;
      const count = Math.max(0, ...out.subarray(taskRows));
      return [{ column: buses, count }, ...duties.map((column) => ({ column, count: 1 }))];
    },
    features({ rows, pieces }) {
      // Rows of each group: bringing a bus, driving, taking a bus away, bus counts.
      const groups = [0, 0, 0, 0];
      for (const row of rows) groups[row >= taskRows ? 3 : Math.ceil((row % TASKS) / 2)]++;
      const work = pieces.reduce((sum, { from, to }) => sum + time[to] - time[from], 0);
      const length = pieces.length > 0 ? signOff[pieces[pieces.length - 1].to] - signOn[pieces[0].from] : 0;
      return [
        ...groups.map((size, group) => size / (group === 3 ? countRows.length : 8)),
        work / RULES.maxWork,
        length / RULES.maxDuty,
        Number(pieces.length === 2),
      ];
    },
  };
}

/** Each trip under way at the peak needs a bus and a driver, and no driver works longer than the rules allow. */
export function leastCrewCost({ trips }: Timetable): number {
  const minutes = trips.reduce((sum, { start, end }) => sum + end.time - start.time, 0);
  const underWay = (time: number): number =>
    trips.filter(({ start, end }) => start.time <= time && time < end.time).length;
  const peak = Math.max(...trips.map(({ start }) => underWay(start.time)));
  return (
    peak * RULES.busCost + Math.max(peak, Math.ceil(minutes / RULES.maxWork)) * RULES.driverCost + minutes
  );
}
