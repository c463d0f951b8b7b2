import { hashNumber } from "../hash.ts";
import { fromBase64, toBase64 } from "../request/base64.ts";
import type { Iteration } from "../request/iteration.ts";
import { largestSize } from "../vectors.ts";

const VERSION = 1;
const HEADER = 4;

/** What one answer hands to the next request of its run. */
export interface RunState {
  /** The duals last advised, for the minimisation. */
  centre: Float64Array;
  leastObjective: number;
  largestPool: number;
}

export function encodeState({ centre, leastObjective, largestPool }: RunState, iteration: Iteration): string {
  const numbers = new Float64Array(HEADER + centre.length);
  numbers.set([VERSION, fingerprint(iteration), leastObjective, largestPool]);
  numbers.set(centre, HEADER);
  return toBase64(new Uint8Array(numbers.buffer));
}

/** Null if the text is no state of ours, or was made for other rows: the run then starts afresh. */
export function decodeState(text: string | undefined, iteration: Iteration): RunState | null {
  const size = (HEADER + iteration.duals.length) * Float64Array.BYTES_PER_ELEMENT;
  const bytes = text?.length === 4 * Math.ceil(size / 3) ? fromBase64(text) : null;
  if (bytes?.byteLength !== size) return null;
  const numbers = new Float64Array(bytes);
  const [version, rows, leastObjective, largestPool] = numbers;
  if (version !== VERSION || rows !== fingerprint(iteration) || !Number.isFinite(largestSize(numbers)))
    return null;
  return { centre: numbers.subarray(HEADER), leastObjective, largestPool };
}

function fingerprint({ duals, rhs, senses }: Iteration): number {
  let hash = 0;
  for (let row = 0; row < duals.length; row++) {
    hash = (Math.imul(hash, 31) + hashNumber(rhs?.[row] ?? 0) + (senses?.[row] ?? 0)) | 0;
  }
  return hash;
}
