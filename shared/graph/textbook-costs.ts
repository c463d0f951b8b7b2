/** Costs by the textbook formulas. Checkers use these, so that they share no code with the solvers' faster ones. */
import FlatQueue from "flatqueue";
import { enforceLimit, type Limits } from "../support/limits.ts";
import { incidence } from "./adjacency.ts";
import type { EdgeData, PointData } from "./instance-data.ts";

const EDGE_MS = 40e-6;

/** Dijkstra's method on the edges as sent. It is refused once all its calls have taken more than the largest budget. */
export function textbookPathCosts(
  { nodeCount, sources, targets, weights, directed }: EdgeData,
  limits: Limits,
): (from: number, to: number) => number {
  const { offsets, entries } = incidence(nodeCount, sources, targets);
  const settledIn = new Int32Array(nodeCount);
  let [call, scanned] = [0, 0];
  return (from, to) => {
    enforceLimit(limits, "budgetMs", scanned * EDGE_MS);
    const queue = new FlatQueue<number>();
    queue.push(from, 0);
    for (call++; queue.length > 0; ) {
      const distance = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (node === to) return distance;
      if (settledIn[node] === call) continue;
      settledIn[node] = call;
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++, scanned++) {
        const edge = entries[entry];
        const other = sources[edge] === node ? targets[edge] : directed ? node : sources[edge];
        if (settledIn[other] !== call) queue.push(other, distance + (weights?.[edge] ?? 1));
      }
    }
    return Infinity;
  };
}

export function textbookDistance(points: PointData, from: number, to: number): number {
  const { metric, rounding } = points;
  const exact = unrounded(points, from, to);
  if (rounding === "tenths") return Math.floor(10 * exact) / 10;
  if (rounding) return rounding === "nearest" ? Math.round(exact) : exact;
  if (metric === "euclidean" || metric === "sphere") return exact;
  if (metric === "GEO") return Math.trunc(exact + 1);
  return metric === "CEIL_2D" || metric === "ATT" ? Math.ceil(exact) : Math.round(exact);
}

function unrounded({ metric, x, y, z }: PointData, from: number, to: number): number {
  const dx = Math.abs(x[from] - x[to]);
  const dy = Math.abs(y[from] - y[to]);
  const dz = z && (metric === "euclidean" || metric.endsWith("3D")) ? Math.abs(z[from] - z[to]) : 0;
  switch (metric) {
    case "MAN_2D":
    case "MAN_3D":
      return dx + dy + dz;
    case "MAX_2D":
    case "MAX_3D":
      return Math.max(dx, dy, dz);
    case "ATT":
      return Math.sqrt((dx * dx + dy * dy) / 10);
    case "sphere": {
      const unit = Math.PI / 180;
      const narrowing = Math.cos(x[from] * unit) * Math.cos(x[to] * unit);
      const haversine = Math.sin((dx * unit) / 2) ** 2 + narrowing * Math.sin((dy * unit) / 2) ** 2;
      return 2 * 6_371_008.8 * Math.asin(Math.sqrt(Math.max(0, Math.min(1, haversine))));
    }
    case "GEO": {
      const q1 = Math.cos(geoAngle(y[from]) - geoAngle(y[to]));
      const q2 = Math.cos(geoAngle(x[from]) - geoAngle(x[to]));
      const q3 = Math.cos(geoAngle(x[from]) + geoAngle(x[to]));
      const cosine = ((1 + q1) * q2 - (1 - q1) * q3) / 2;
      return 6378.388 * Math.acos(Math.max(-1, Math.min(1, cosine)));
    }
    default:
      return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
}

function geoAngle(written: number): number {
  // biome-ignore lint/suspicious/noApproximativeNumericConstant: TSPLIB defines it so
  return (3.141592 * (Math.trunc(written) + (5 * (written % 1)) / 3)) / 180;
}
