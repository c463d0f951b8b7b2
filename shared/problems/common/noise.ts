import { Random } from "../../support/random.ts";

/** A sweep reads at most this many consecutive draws from one offset. */
export const NOISE_RUN = 4096;
const OFFSETS = 4096;

let table: Float64Array | undefined;

/**
 * Exponential variates, for the Metropolis test `loss < temperature * draw`. Reading a fixed table from
 * a random offset costs a fraction of a fresh draw and its logarithm.
 */
export function noiseTable(): Float64Array {
  if (table) return table;
  const size = NOISE_RUN + OFFSETS;
  table = new Random(0).shuffle(new Float64Array(size).map((_, rank) => -Math.log((rank + 0.5) / size)));
  return table;
}

export function noiseOffset(random: Random): number {
  return random.below(OFFSETS);
}
