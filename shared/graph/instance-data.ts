/**
 * What a reader yields: the caller's own numbers over dense indices, before any problem gives them a
 * meaning. Checkers judge answers against this, never against what a solver derived from it.
 */
export type InstanceData = EdgeData | PointData | MatrixData | SetData;

/** Edges as sent, loops and repeats included. A format's mirror images are already one edge. */
export interface EdgeData {
  kind: "edges";
  nodeCount: number;
  sources: Int32Array;
  targets: Int32Array;
  /** null: every edge weighs 1. */
  weights: Float64Array | null;
  /** null: every node weighs 1. */
  nodeWeights: Float64Array | null;
  directed: boolean;
}

/** `euclidean` is not rounded, `sphere` gives metres, and the rest are TSPLIB's weight types. */
export type Metric =
  | "euclidean"
  | "sphere"
  | "EUC_2D"
  | "EUC_3D"
  | "MAN_2D"
  | "MAN_3D"
  | "MAX_2D"
  | "MAX_3D"
  | "CEIL_2D"
  | "ATT"
  | "GEO";

/** `tenths` cuts to one decimal. */
export type Rounding = "none" | "nearest" | "tenths";

/** For `sphere` and `GEO`, x is the latitude and y the longitude, as written. */
export interface PointData {
  kind: "points";
  metric: Metric;
  /** In place of the metric's own. */
  rounding?: Rounding;
  x: Float64Array;
  y: Float64Array;
  z: Float64Array | null;
}

/** `costs[from * size + to]`, Infinity where there is no arc. The diagonal means nothing. */
export interface MatrixData {
  kind: "matrix";
  size: number;
  costs: Float64Array;
}

/** Set s holds `elements[offsets[s]]` up to `offsets[s + 1]`, possibly with repeats. */
export interface SetData {
  kind: "sets";
  elementCount: number;
  offsets: Int32Array;
  elements: Int32Array;
  costs: Float64Array;
  /** For a choice of sites: where the sets lie, and after them the elements. */
  places?: PointData;
}

/** How a tour begins and ends; null leaves that end free. */
export interface Route {
  roundTrip: boolean;
  start: number | null;
  end: number | null;
}

export const ROUND_TRIP: Route = { roundTrip: true, start: null, end: null };
