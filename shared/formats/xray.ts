import type { MatrixData } from "../graph/instance-data.ts";

/** TSPLIB's crystallography types: the speeds of a diffractometer's three motors. */
export const XRAY_SPEEDS = new Map([
  ["XRAY1", [1, 1, 1]],
  ["XRAY2", [1.25, 1.5, 1.15]],
]);

/**
 * The slowest motor's time, in hundredths. The first axis wraps at 360 degrees, which no search by
 * coordinates allows for, so these types become a full matrix.
 */
export function xrayMatrix([phi, chi, theta]: Float64Array[], speeds: number[]): MatrixData {
  const size = phi.length;
  const costs = new Float64Array(size * size);
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++) {
      const turn = Math.abs(phi[from] - phi[to]);
      const slowest = Math.max(
        Math.min(turn, Math.abs(turn - 360)) / speeds[0],
        Math.abs(chi[from] - chi[to]) / speeds[1],
        Math.abs(theta[from] - theta[to]) / speeds[2],
      );
      costs[from * size + to] = Math.floor(100 * slowest + 0.5);
    }
  }
  return { kind: "matrix", size, costs };
}
