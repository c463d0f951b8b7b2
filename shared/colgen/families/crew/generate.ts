import { Random } from "../../../support/random.ts";
import type { Timetable, Trip } from "./timetable.ts";

type Point = [x: number, y: number];

const DEPOT_POINT: Point = [27.5, 49];
/** The four bus lines of Haase, Desaulniers and Desrosiers (2001), as x and y of nine stops each. */
const LINES = [
  [0, 0, 20, 0, 40, 0, 50, 20, 60, 40, 70, 45, 80, 50, 80, 65, 80, 80],
  [0, 90, 5, 70, 10, 50, 20, 40, 30, 30, 35, 15, 40, 0, 60, 5, 80, 10],
  [10, 30, 20, 30, 30, 30, 35, 35, 40, 40, 50, 50, 60, 60, 60, 70, 60, 80],
  [20, 60, 30, 60, 40, 60, 40, 50, 40, 40, 50, 40, 60, 40, 60, 30, 60, 20],
].map((line) => Array.from({ length: 9 }, (_, stop): Point => [line[2 * stop], line[2 * stop + 1]]));
const RELIEF_STOP = 4;
const PERCENT_BY_HOUR = [0, 0, 1, 1, 1, 3, 5, 9, 10, 8, 5, 4, 3, 3, 4, 5, 9, 10, 8, 5, 3, 2, 1, 0];

function minutes(from: Point, to: Point): number {
  return Math.floor(Math.sqrt((from[0] - to[0]) ** 2 + (from[1] - to[1]) ** 2));
}

function minutesAlong(stops: Point[]): number {
  return stops.slice(1).reduce((sum, stop, previous) => sum + minutes(stops[previous], stop), 0);
}

export function generateTimetable(tripCount: number, seed: number): Timetable {
  const random = new Random(seed);
  const hours = PERCENT_BY_HOUR.flatMap((percent, hour) => new Array<number>(percent).fill(hour));
  const points = [DEPOT_POINT, ...LINES.flatMap((line) => [line[0], line[RELIEF_STOP], line[8]])];
  const trips = Array.from({ length: tripCount }, (_, index): Trip => {
    const line = random.pick(LINES);
    const stops = random.below(2) ? line : line.toReversed();
    const departure = 60 * random.pick(hours) + random.below(60);
    const [start, relief, end] = [0, RELIEF_STOP, 8].map((stop) => ({
      place: points.indexOf(stops[stop]),
      time: departure + minutesAlong(stops.slice(0, stop + 1)),
    }));
    return { id: String(index), start, relief, end };
  });
  return {
    places: [
      "depot",
      ...LINES.flatMap((_, line) => ["A", "relief", "B"].map((stop) => `line ${line + 1} ${stop}`)),
    ],
    driving: points.map((from) => points.map((to) => minutes(from, to))),
    trips,
  };
}
