import { hashNumber, scramble } from "./hash.ts";
import type { Columns, Iteration } from "./request/iteration.ts";

/** Reduced costs this close, relative to the terms that make them up, differ by rounding alone. */
const ROUNDING = 1e-13;
const RANK_GRID = 2 ** 24;
const POSITIONS = 2 ** 28;

/**
 * The candidates that may be selected, by rising reduced cost: those that improve, each column once.
 * Ties go to the earlier candidate, so that rounding, and with it the unit of cost, decides nothing.
 * With `elsewhere`, the reduced costs at other duals, those that improve only there come last.
 */
export function eligibleCandidates(iteration: Iteration, elsewhere?: Float64Array): Int32Array {
  const best = bestCandidate(iteration);
  if (best < 0) return new Int32Array(0);
  const { reducedCosts } = iteration.candidates;
  const originals = firstCopies(iteration.candidates, iteration.duals.length);
  const keys: number[] = [];
  for (let column = 0; column < originals.length; column++) {
    if (originals[column] !== column || column === originals[best]) continue;
    if (Math.min(reducedCosts[column], elsewhere?.[column] ?? 0) >= -iteration.tolerance) continue;
    const rank = Math.round(
      Math.max(0, Math.min(1, 1 - reducedCosts[column] / reducedCosts[best])) * RANK_GRID,
    );
    keys.push(rank * POSITIONS + column);
  }
  const sorted = new Float64Array(keys).sort();
  const order = new Int32Array(keys.length + 1);
  order[0] = best;
  for (let rank = 0; rank < sorted.length; rank++) order[rank + 1] = sorted[rank] & (POSITIONS - 1);
  return order;
}

function bestCandidate({ candidates, duals, tolerance }: Iteration): number {
  const { offsets, rows, coefs, costs, reducedCosts } = candidates;
  let best = -1;
  let least = -tolerance;
  for (let column = 0; column < costs.length; column++) {
    if (reducedCosts[column] >= least) continue;
    best = column;
    least = reducedCosts[column];
  }
  if (best < 0) return best;
  let magnitude = Math.abs(costs[best]);
  for (let entry = offsets[best]; entry < offsets[best + 1]; entry++) {
    magnitude += Math.abs(coefs[entry] * duals[rows[entry]]);
  }
  return reducedCosts.findIndex((cost) => cost < -tolerance && cost <= least + ROUNDING * magnitude);
}

/** For each column, the first one with the same cost and coefficients. */
function firstCopies({ offsets, rows, coefs, costs }: Columns, rowCount: number): Int32Array {
  const spread = new Float64Array(rowCount);
  const same = (one: number, other: number): boolean => {
    let equal = costs[one] === costs[other];
    equal &&= offsets[one + 1] - offsets[one] === offsets[other + 1] - offsets[other];
    for (let entry = offsets[one]; entry < offsets[one + 1]; entry++) spread[rows[entry]] = coefs[entry];
    for (let entry = offsets[other]; entry < offsets[other + 1]; entry++) {
      equal &&= spread[rows[entry]] === coefs[entry];
    }
    for (let entry = offsets[one]; entry < offsets[one + 1]; entry++) spread[rows[entry]] = 0;
    return equal;
  };

  const originals = new Int32Array(costs.length);
  // The salt has no effect on the result. It only keeps a request from being built to collide.
  const salt = (Math.random() * 2 ** 30) | 0;
  const byHash = new Map<number, number>();
  for (let column = 0; column < costs.length; column++) {
    // A sum does not depend on the order of the rows.
    let hash = hashNumber(costs[column], salt);
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      hash =
        (hash + scramble(rows[entry] + (coefs[entry] === 1 ? salt : hashNumber(coefs[entry], salt)))) | 0;
    }
    let original = byHash.get(hash);
    while (original !== undefined && !same(original, column)) original = byHash.get(++hash);
    if (original === undefined) byHash.set(hash, column);
    originals[column] = original ?? column;
  }
  return originals;
}
