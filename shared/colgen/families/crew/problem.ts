import type { Column, ColumnProblem, Sense } from "../../column.ts";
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

/** The bus count and the stand-ins for trips that no duty covers yet have no pieces. */
export interface Duty extends Column {
  pieces: Stretch[];
}

export interface CrewProblem extends ColumnProblem<Duty> {
  network: CrewNetwork;
}

const TOLERANCE = 1e-3;
const UNCOVERED_COST = 100 * RULES.driverCost;

/** Four task rows a trip, then one row for each time at which the buses out are counted. */
export function crewProblem(timetable: Timetable): CrewProblem {
  const network = buildNetwork(timetable);
  const { trips, time, signOn, signOff, countTimes, countsBefore } = network;
  const table = new PieceTable(network);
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

  return {
    network,
    rhs: senses.map((sense) => (sense === "=" ? 1 : 0)),
    senses,
    tolerance: TOLERANCE,
    initialColumns: [buses, ...ownDuties],
    price(duals) {
      table.update(duals);
      return bestDuties(network, table, -RULES.driverCost - TOLERANCE).map((pieces) =>
        toDuty(pieces.map((piece) => ({ from: piece.from, to: piece.to, trips: table.tripsOf(piece) }))),
      );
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
