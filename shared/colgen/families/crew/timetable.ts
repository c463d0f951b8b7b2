/** A moment at a place: minutes after midnight, and an index into the timetable's places. */
export interface Call {
  place: number;
  time: number;
}

/** Drivers can change at each of its three calls. */
export interface Trip {
  id: string;
  start: Call;
  relief: Call;
  end: Call;
}

export interface Timetable {
  /** Names; the depot comes first. */
  places: string[];
  /** Whole minutes that an empty bus takes between two places. */
  driving: number[][];
  trips: Trip[];
}

export const DEPOT = 0;
/** Pricing keeps a table with a cell for each pair of trips. */
export const MAX_TRIPS = 2000;

/** After Haase, Desaulniers and Desrosiers (2001). Times are in minutes. */
export const RULES = {
  busCost: 50_000,
  driverCost: 50_000,
  minPiece: 15,
  maxPiece: 300,
  minBreak: 15,
  maxBreak: 90,
  maxWork: 480,
  maxDuty: 600,
  /** For signing on, and again for signing off. */
  signing: 10,
  /** What walking takes beyond driving. */
  walkingExtra: 10,
};

export function walking({ driving }: Timetable, from: number, to: number): number {
  return from === to ? 0 : driving[from][to] + RULES.walkingExtra;
}
