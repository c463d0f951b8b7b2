import { hashNumber, scramble } from "../hash.ts";
import type { Columns, Iteration } from "../request/iteration.ts";

/** How a state tells columns apart. Neither list depends on the order of a column's entries. */
export interface Identities {
  /** 52 bits from the cost and the entries in the rows that the run began with. */
  keys: Float64Array;
  /** 32 bits from the bounds and the entries in later rows, which branching and cuts may change. */
  details: Int32Array;
}

export function identitiesOf(
  { offsets, rows, coefs, costs, lowers, uppers }: Columns,
  firstRows: number,
  only?: number[],
): Identities {
  const keys = new Float64Array((only ?? costs).length);
  const details = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) {
    const column = only ? only[at] : at;
    let low = hashNumber(costs[column], 1);
    let high = hashNumber(costs[column], 2);
    let detail = hashNumber(lowers[column], hashNumber(uppers[column]));
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      const place = scramble(rows[entry] + 1);
      const hash = coefs[entry] === 1 ? place : hashNumber(coefs[entry], place);
      if (rows[entry] >= firstRows) detail = (detail + hash) | 0;
      else {
        low = (low + hash) | 0;
        high = (high + (Math.imul(hash, hash) >> 7)) | 0;
      }
    }
    keys[at] = (high & 0xfffff) * 2 ** 32 + (low >>> 0);
    details[at] = detail;
  }
  return { keys, details };
}

/**
 * For each of `keys`, its position in `known`, or -1. Each known column is matched once, and from the end,
 * since selected columns are appended: of two equal columns, the older is not taken for the selected one.
 */
export function matchKeys(keys: Float64Array, known: Float64Array): Int32Array {
  const matches = new Int32Array(keys.length);
  // Most callers keep their columns in order, and then one walk matches them all.
  let next = keys.length - 1;
  for (let at = known.length - 1; at >= 0 && next >= 0; at--)
    if (known[at] === keys[next]) matches[next--] = at;
  if (next < 0) return matches;
  const last = new Map<number, number>();
  const previous = new Int32Array(known.length);
  for (let at = 0; at < known.length; at++) {
    previous[at] = last.get(known[at]) ?? -1;
    last.set(known[at], at);
  }
  for (let at = keys.length - 1; at >= 0; at--) {
    const match = last.get(keys[at]) ?? -1;
    matches[at] = match;
    if (match >= 0) last.set(keys[at], previous[match]);
  }
  return matches;
}

export function hashRows({ duals, sides, senses }: Iteration): number {
  let hash = duals.length;
  for (let row = 0; row < duals.length; row++) {
    hash = hashNumber(
      sides?.lower[row] ?? 0,
      hashNumber(sides?.upper[row] ?? 0, hash + (senses?.[row] ?? 0)),
    );
  }
  return hash;
}
