import { strFromU8, strToU8 } from "fflate";
import { hashNumber } from "./hash.ts";
import type { Iteration } from "./iteration.ts";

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
  return btoa(strFromU8(new Uint8Array(numbers.buffer), true));
}

/** Null if the text is no state of ours, or was made for other rows: the run then starts afresh. */
export function decodeState(text: string | undefined, iteration: Iteration): RunState | null {
  const bytes = (HEADER + iteration.duals.length) * Float64Array.BYTES_PER_ELEMENT;
  const padding = "=".repeat((3 - (bytes % 3)) % 3);
  if (text?.length !== Math.ceil(bytes / 3) * 4 || !text.endsWith(padding)) return null;
  if (/[^A-Za-z0-9+/]/.test(text.slice(0, text.length - padding.length))) return null;
  const numbers = new Float64Array(strToU8(atob(text), true).buffer);
  const [version, rows, leastObjective, largestPool] = numbers;
  if (version !== VERSION || rows !== fingerprint(iteration) || !numbers.every(Number.isFinite)) return null;
  return { centre: numbers.subarray(HEADER), leastObjective, largestPool };
}

function fingerprint({ duals, rhs, senses }: Iteration): number {
  let hash = 0;
  for (let row = 0; row < duals.length; row++) {
    hash = (Math.imul(hash, 31) + hashNumber(rhs?.[row] ?? 0) + (senses?.[row] ?? 0)) | 0;
  }
  return hash;
}
