/** What each reader of routing requests yields, before the parts are checked against each other. */
import type { Id } from "../../../formats/ids.ts";
import type { FaultPlace } from "../../../support/errors.ts";
import type { Stop, Vehicle } from "../routing.ts";

/** What is asked at one place. An empty `demand` is none in any measure. */
export type PlaceRules = Omit<Stop, "place">;

export const NO_RULES: PlaceRules = { demand: [], service: 0, windows: [], prize: null, skills: [] };

/** Its ends and first stops are indices among the instance's ids. An empty `capacity` is no limit. */
export interface FleetEntry extends Vehicle {
  id: Id;
  /** Where the caller stated one of its fields. */
  where(field: "capacity" | "shift" | "firstStops"): FaultPlace;
}

export const PLAIN_VEHICLE = {
  count: 1,
  capacity: [],
  shift: [0, Infinity],
  maxDuration: Infinity,
  maxStops: Infinity,
  fixedCost: 0,
  costPerDistance: 1,
  skills: [],
  firstStops: [],
  where: () => ({}),
} satisfies Partial<FleetEntry>;

export interface Sheet {
  /** By the instance's ids. A place with nothing asked may be missing. */
  rules: PlaceRules[];
  where?(item: number, field: "demand" | "service" | "windows"): FaultPlace;
  /** What the measures are called, if each has a field of its own. */
  measures?: string[];
  /** For a message: the places' other fields of numbers, if none was taken as a demand. */
  unreadAmounts?: string;
  /** The fleet and the depots that a file names. */
  fleet?: FleetEntry[];
  depots?: number[];
}
