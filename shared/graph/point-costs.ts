import type { Costs, Filter, Finder } from "./costs.ts";
import type { Metric, PointData } from "./instance-data.ts";
import { KdTree } from "./kd-tree.ts";

const EARTH_METRES = 6_371_008.8;
/** TSPLIB's own radius in kilometres, and its own pi. */
const GEO_RADIUS = 6378.388;
// biome-ignore lint/suspicious/noApproximativeNumericConstant: the format defines it so
const GEO_PI = 3.141592;

/** Distances worked out on demand, so that memory stays linear. */
export class PointCosts implements Costs {
  readonly size: number;
  readonly symmetric = true;
  readonly integral: boolean;
  readonly largest: number;
  readonly costNs: number;
  readonly metric: Metric;
  /** x, y and z of each city. Places on the globe lie on the unit sphere. */
  readonly coordinates: Float64Array;
  readonly onGlobe: boolean;
  private readonly straight: boolean;
  private tree: KdTree | null = null;

  constructor({ metric, x, y, z }: PointData) {
    this.size = x.length;
    this.metric = metric;
    this.integral = metric !== "euclidean" && metric !== "sphere";
    this.onGlobe = metric === "sphere" || metric === "GEO";
    this.straight = metric === "euclidean" || metric === "EUC_2D" || metric === "EUC_3D";
    this.costNs = this.onGlobe ? 14 : 4;
    this.coordinates = new Float64Array(3 * this.size);
    const radians = metric === "GEO" ? geoRadians : (degrees: number) => (degrees * Math.PI) / 180;
    const depth = metric.endsWith("3D") || metric === "euclidean" ? z : null;
    for (let city = 0; city < this.size; city++) {
      if (this.onGlobe) this.placeOnGlobe(city, radians(x[city]), radians(y[city]));
      else this.place(city, x[city], y[city], depth ? depth[city] : 0);
    }
    this.largest = this.length(this.extent(0), this.extent(1), this.extent(2));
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

  finder(filter: Filter): Finder {
    this.tree ??= new KdTree(this);
    return this.tree.finder(filter);
  }

  private otherLength(dx: number, dy: number, dz: number): number {
    const square = dx * dx + dy * dy + dz * dz;
    switch (this.metric) {
      case "sphere":
        return EARTH_METRES * angleOfChord(square);
      case "GEO":
        return Math.floor(GEO_RADIUS * angleOfChord(square) + 1);
      case "CEIL_2D":
        return Math.ceil(Math.sqrt(square));
      case "ATT":
        return Math.ceil(Math.sqrt(square / 10));
      case "MAN_2D":
      case "MAN_3D":
        return Math.floor(Math.abs(dx) + Math.abs(dy) + Math.abs(dz) + 0.5);
      default:
        return Math.floor(Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz)) + 0.5);
    }
  }

  private place(city: number, x: number, y: number, z: number): void {
    this.coordinates[3 * city] = x;
    this.coordinates[3 * city + 1] = y;
    this.coordinates[3 * city + 2] = z;
  }

  private placeOnGlobe(city: number, latitude: number, longitude: number): void {
    const radius = Math.cos(latitude);
    this.place(city, radius * Math.cos(longitude), radius * Math.sin(longitude), Math.sin(latitude));
  }

  private extent(axis: number): number {
    let low = Infinity;
    let high = -Infinity;
    for (let slot = axis; slot < this.coordinates.length; slot += 3) {
      low = Math.min(low, this.coordinates[slot]);
      high = Math.max(high, this.coordinates[slot]);
    }
    return Math.max(0, high - low);
  }
}

/** TSPLIB writes degrees and minutes as DDD.MM. */
function geoRadians(written: number): number {
  const degrees = Math.trunc(written);
  return (GEO_PI * (degrees + (5 * (written - degrees)) / 3)) / 180;
}

function angleOfChord(square: number): number {
  return 2 * Math.asin(Math.min(1, Math.sqrt(square) / 2));
}
