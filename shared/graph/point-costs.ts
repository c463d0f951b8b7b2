import type { Work } from "../support/work.ts";
import type { Costs, Filter, Finder } from "./costs.ts";
import type { Metric, PointData, Rounding } from "./instance-data.ts";
import { KdTree } from "./kd-tree.ts";

const EARTH_METRES = 6_371_008.8;
/** TSPLIB's own radius in kilometres, and its own pi. */
const GEO_RADIUS = 6378.388;
// biome-ignore lint/suspicious/noApproximativeNumericConstant: the format defines it so
const GEO_PI = 3.141592;
/** The largest squared chord of the unit sphere that `angleOfChord` takes by its series. */
const SERIES_SQUARE = 1e-3;

/** TSPLIB rounds some metrics up, and GEO to the next whole number even from one. */
type AnyRounding = Rounding | "up" | "next";

/** Distances worked out on demand, so that memory stays linear. */
export class PointCosts implements Costs {
  readonly size: number;
  readonly symmetric = true;
  readonly missingArcs = 0;
  readonly integral: boolean;
  readonly largest: number;
  readonly costNs: number;
  private readonly metric: Metric;
  private readonly rounding: AnyRounding;
  /** x, y and z of each city. Places on the globe lie on the unit sphere. */
  readonly coordinates: Float64Array;
  /** Whether the triangle inequality holds, with no cost between equal points. */
  readonly detoursNeverPay: boolean;
  /** Whether costs are straight lines in x and y alone. */
  readonly planar: boolean;
  /** The first and last city along each axis. */
  readonly outermost: number[];
  private readonly straight: boolean;
  private builtTree: KdTree | null = null;

  private constructor(metric: Metric, rounding: AnyRounding, coordinates: Float64Array) {
    this.size = coordinates.length / 3;
    this.coordinates = coordinates;
    this.metric = metric;
    this.rounding = rounding;
    this.integral = rounding !== "none" && rounding !== "tenths";
    this.detoursNeverPay = rounding === "none" || rounding === "up";
    this.straight = (metric === "euclidean" || metric.startsWith("EUC")) && rounding !== "tenths";
    const extremes = [0, 1, 2].map((axis) => this.extremes(axis));
    this.outermost = extremes.flat();
    const [width, height, thickness] = extremes.map(
      ([lowest, highest], axis) => coordinates[3 * highest + axis] - coordinates[3 * lowest + axis] || 0,
    );
    // Neighbours on the globe that lie too far apart for the series need the slower arc sine.
    const spacingSquared = (width * width + height * height + thickness * thickness) / this.size;
    const needsArcSine = isOnGlobe(metric) && spacingSquared > SERIES_SQUARE / 2;
    this.costNs = this.straight ? 4 : needsArcSine ? 16 : 10;
    this.planar = this.straight && thickness === 0;
    this.largest = this.length(width, height, thickness);
  }

  static of({ metric, rounding, x, y, z }: PointData): PointCosts {
    const coordinates = new Float64Array(3 * x.length);
    const onGlobe = isOnGlobe(metric);
    const radians = metric === "GEO" ? geoRadians : (degrees: number) => (degrees * Math.PI) / 180;
    const depth = metric.endsWith("3D") || metric === "euclidean" ? z : null;
    for (let city = 0; city < x.length; city++) {
      const radius = onGlobe ? Math.cos(radians(x[city])) : 0;
      coordinates[3 * city] = onGlobe ? radius * Math.cos(radians(y[city])) : x[city];
      coordinates[3 * city + 1] = onGlobe ? radius * Math.sin(radians(y[city])) : y[city];
      coordinates[3 * city + 2] = onGlobe ? Math.sin(radians(x[city])) : (depth?.[city] ?? 0);
    }
    return new PointCosts(metric, rounding ?? ownRounding(metric), coordinates);
  }

  /** The listed cities, numbered in that order. */
  subset(cities: Int32Array): PointCosts {
    const coordinates = new Float64Array(3 * cities.length);
    for (let city = 0; city < cities.length; city++) {
      for (let axis = 0; axis < 3; axis++)
        coordinates[3 * city + axis] = this.coordinates[3 * cities[city] + axis];
    }
    const subset = new PointCosts(this.metric, this.rounding, coordinates);
    if (cities === this.builtTree?.cities) subset.builtTree = new KdTree(subset, true);
    return subset;
  }

  cost(from: number, to: number): number {
    const at = this.coordinates;
    const a = 3 * from;
    const b = 3 * to;
    return this.length(at[a] - at[b], at[a + 1] - at[b + 1], at[a + 2] - at[b + 2]);
  }

  /** Never falls as an offset grows, so the offsets to a box bound the cost of all that it holds. */
  length(dx: number, dy: number, dz: number): number {
    if (!this.straight) return this.otherLength(dx, dy, dz);
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    return this.integral ? Math.floor(distance + 0.5) : distance;
  }

  finder(filter: Filter, work: Work): Finder {
    return this.tree.finder(filter, work);
  }

  get tree(): KdTree {
    this.builtTree ??= new KdTree(this, false);
    return this.builtTree;
  }

  axis(axis: number): Float64Array {
    const values = new Float64Array(this.size);
    for (let city = 0; city < this.size; city++) values[city] = this.coordinates[3 * city + axis];
    return values;
  }

  private otherLength(dx: number, dy: number, dz: number): number {
    const { rounding } = this;
    const exact = this.unrounded(dx, dy, dz);
    if (rounding === "none") return exact;
    if (rounding === "up") return Math.ceil(exact);
    if (rounding === "tenths") return Math.floor(10 * exact) / 10;
    return Math.floor(exact + (rounding === "next" ? 1 : 0.5));
  }

  private unrounded(dx: number, dy: number, dz: number): number {
    const square = dx * dx + dy * dy + dz * dz;
    switch (this.metric) {
      case "sphere":
        return EARTH_METRES * angleOfChord(square);
      case "GEO":
        return GEO_RADIUS * angleOfChord(square);
      case "ATT":
        return Math.sqrt(square / 10);
      case "MAN_2D":
      case "MAN_3D":
        return Math.abs(dx) + Math.abs(dy) + Math.abs(dz);
      case "MAX_2D":
      case "MAX_3D":
        return Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz));
      default:
        return Math.sqrt(square);
    }
  }

  /** The cities that lie lowest and highest along an axis. */
  private extremes(axis: number): [number, number] {
    const at = this.coordinates;
    let lowest = 0;
    let highest = 0;
    for (let city = 1; city < this.size; city++) {
      if (at[3 * city + axis] < at[3 * lowest + axis]) lowest = city;
      if (at[3 * city + axis] > at[3 * highest + axis]) highest = city;
    }
    return [lowest, highest];
  }
}

function ownRounding(metric: Metric): AnyRounding {
  if (metric === "euclidean" || metric === "sphere") return "none";
  if (metric === "GEO") return "next";
  return metric === "CEIL_2D" || metric === "ATT" ? "up" : "nearest";
}

function isOnGlobe(metric: Metric): boolean {
  return metric === "sphere" || metric === "GEO";
}

/** TSPLIB writes degrees and minutes as DDD.MM. */
function geoRadians(written: number): number {
  const degrees = Math.trunc(written);
  return (GEO_PI * (degrees + (5 * (written - degrees)) / 3)) / 180;
}

function angleOfChord(square: number): number {
  const chord = Math.sqrt(square);
  if (square > SERIES_SQUARE) return 2 * Math.asin(Math.min(1, chord / 2));
  // Up to 200 km, four terms of the series are as exact as the arc sine, and far quicker.
  return chord * (1 + square * (1 / 24 + square * (3 / 640 + square * (5 / 7168))));
}
