/** A tour's points, whatever the format: their rounding, and positions that are very likely a mistake. */
import type { InstanceData, Metric, PointData, Rounding } from "../graph/instance-data.ts";
import type { Ids } from "./ids.ts";
import { doubt, quote, type ReadContext } from "./reading.ts";

/** No land lies within this many degrees of latitude 0, longitude 0. */
const OPEN_SEA_DEGREES = 4;
const SAMPLED_POINTS = 15;
/** Rounding has wiped out a point's neighbourhood if more than this share of all points lie at no distance from it. */
const CROWDED_SHARE = 0.001;

/** Applies the caller's `rounding`. */
export function rounded(data: InstanceData, rounding: Rounding): InstanceData {
  if (data.kind === "points") {
    const { rounding: _, ...points } = data;
    if (!/^(euclidean|EUC_.D|CEIL_2D)$/.test(data.metric)) return { ...points, rounding };
    if (rounding === "nearest") return { ...points, metric: data.z ? "EUC_3D" : "EUC_2D" };
    return { ...points, metric: "euclidean", ...(rounding === "tenths" && { rounding }) };
  }
  const costs = data.kind === "edges" ? data.weights : data.costs;
  for (let at = 0; costs && rounding !== "none" && at < costs.length; at++) {
    // Ten times a cost that has one decimal may fall just short of the whole number.
    costs[at] = rounding === "nearest" ? Math.floor(costs[at] + 0.5) : Math.floor(10 * costs[at] + 1e-9) / 10;
  }
  return data;
}

/** A tour steps between neighbours, so it is their distances that rounding must not wipe out. */
export function refuseZeroDistances({ metric, rounding, x, y, z }: PointData, context: ReadContext): void {
  const least =
    rounding === undefined ? leastDistance(metric) : { none: 0, nearest: 0.5, tenths: 0.1 }[rounding];
  if (least === 0 || metric === "sphere") return;
  const isCrowded = (point: number): boolean => {
    let close = 0;
    for (let other = 0; other < x.length; other++) {
      if (Math.abs(x[other] - x[point]) >= least) continue;
      const square =
        (x[other] - x[point]) ** 2 + (y[other] - y[point]) ** 2 + (z ? (z[other] - z[point]) ** 2 : 0);
      if (square > 0 && square < least * least) close++;
    }
    return close > CROWDED_SHARE * x.length;
  };
  const sampled = Math.min(SAMPLED_POINTS, x.length);
  let close = 0;
  for (let at = 0; at < sampled && 2 * (at - close) < sampled; at++)
    if (isCrowded(Math.floor((at * x.length) / sampled))) close++;
  if (2 * close <= sampled) return;
  const detail = `this format's rounding makes most distances between neighbours 0. Set rounding to "none"`;
  doubt(context, "zero-distances", detail);
}

function leastDistance(metric: Metric): number {
  return /^(EUC|MAN|MAX)_/.test(metric) ? 0.5 : 0;
}

/** A geocoder that fails leaves 0,0. Whole degrees all round are a made-up grid, in which it is a point as any other. */
export function refuseZeroPosition({ metric, x, y }: PointData, ids: Ids, context: ReadContext): void {
  if (metric !== "sphere") return;
  let zero = -1;
  for (let point = 0; point < x.length && zero < 0; point++)
    if (x[point] === 0 && y[point] === 0) zero = point;
  if (zero < 0) return;
  const others = [...x.keys()].filter((point) => x[point] !== 0 || y[point] !== 0);
  const nearest = others.reduce((least, point) => Math.min(least, Math.hypot(x[point], y[point])), Infinity);
  const isNear = (point: number): boolean =>
    2 * Math.hypot(x[point] - x[others[0]], y[point] - y[others[0]]) < nearest;
  const isGrid = others.every((point) => Number.isInteger(x[point]) && Number.isInteger(y[point]));
  if (others.length < 2 || nearest < OPEN_SEA_DEGREES || (isGrid && !others.every(isNear))) return;
  const detail = `${quote(ids.at(zero))} is at latitude and longitude 0,0, far from the other points, as a failed geocoding leaves it. Correct or remove it`;
  doubt(context, "zero-position", detail);
}

/** GIS programs call degrees X and Y. They are a plane by our rules, so the answer only says what they resemble. */
export function noteDegrees({ metric, x, y }: PointData, { log }: ReadContext): void {
  const isClustered = (axis: Float64Array, most: number): boolean =>
    axis.every(
      (value) => Math.abs(value) <= most && Math.abs(value - axis[0]) < 2 && !Number.isInteger(value),
    );
  if (metric === "euclidean" && Math.hypot(x[0], y[0]) > 10 && isClustered(x, 180) && isClustered(y, 90))
    log.notes.add(
      "x and y are taken as a plane. If they are degrees, name them with fields.lat and fields.lon.",
    );
}
