/** A routing request in the caller's own numbers. Places, stops and vehicles are known by their indices. */
import type { Costs } from "../../graph/costs.ts";

export type Window = readonly [open: number, close: number];

export interface Stop {
  place: number;
  /** One amount for each measure. */
  demand: readonly number[];
  service: number;
  /** When service may begin, in order and apart. An empty list allows any time. */
  windows: readonly Window[];
  /** null for a required stop. */
  prize: number | null;
  skills: readonly string[];
}

/** `count` vehicles that are alike. A limit that was not given is Infinity. */
export interface Vehicle {
  count: number;
  start: number;
  /** null ends the route at its last stop. */
  end: number | null;
  capacity: readonly number[];
  shift: Window;
  maxDuration: number;
  maxStops: number;
  fixedCost: number;
  costPerDistance: number;
  skills: readonly string[];
  /** Indices into `stops`. */
  firstStops: readonly number[];
}

export interface Routing {
  distances: Costs;
  /** The same by the textbook's formulas, for the checker. */
  distance(from: number, to: number): number;
  /** Travel times. Without them, a leg takes its distance times `pace`. */
  durations: Costs | null;
  pace: number;
  stops: Stop[];
  vehicles: Vehicle[];
  balance: number;
}

/** The stops of one vehicle, in order and without its ends. */
export interface VehicleRoute {
  vehicle: number;
  stops: number[];
}

export interface RoutingPlan {
  routes: VehicleRoute[];
  /** An earlier plan to set out from, which may break the rules that hold now. */
  draft?: VehicleRoute[];
}
