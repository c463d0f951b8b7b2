/** Weights as whole numbers of a unit, so that a solver's arithmetic is exact and blind to scale. */
export interface Units {
  counts: Float64Array;
  unit: number;
}

/** Every sum of whole weights up to this total is exact. */
const LARGEST_WHOLE_TOTAL = 2 ** 53;
/** Weights that have to be rounded anyway leave a double five bits for sums and halves. */
const LARGEST_TOTAL = 2 ** 48;
/** How far from a multiple of the unit a weight may be through decimal rounding alone. */
const ROUNDING = 1e-14;
const LARGEST_DENOMINATOR = 1e7;

/**
 * Uses the weights' common divisor if they have one. Otherwise it rounds them to a fine grid, in the
 * direction that keeps bounds valid. `ceiling` gives a magnitude past which a weight is as good as
 * forbidden; such weights are cut down to it, or they would crowd the others off the grid. `listings` says
 * how often each weight stands in the list: twice for the edges in a graph's rows.
 *
 * The counts may add up to 2^53, so a solver's exact sums must take each weight at most once.
 */
export function toUnits(
  weights: Float64Array,
  round: (value: number) => number,
  ceiling: () => number,
  listings = 1,
): Units {
  const exact = byCommonDivisor(weights, listings);
  if (exact) return exact;
  const cap = Math.max(ceiling(), magnitudes(weights).least);
  const capped = weights.map((weight) => Math.max(-cap, Math.min(cap, weight)));
  const grid = 2 ** Math.ceil(Math.log2(magnitudes(capped).total / LARGEST_TOTAL));
  const unit = Math.max(grid, Number.MIN_VALUE);
  return byCommonDivisor(capped, listings) ?? { counts: scale(capped, unit, round), unit };
}

function byCommonDivisor(weights: Float64Array, listings: number): Units | null {
  const { least, total } = magnitudes(weights);
  if (total === 0) return { counts: weights, unit: 1 };
  const whole = wholeDivisor(weights);
  const unit = whole || fractionalDivisor(weights, least);
  if (!(total / unit <= (whole ? listings * LARGEST_WHOLE_TOTAL : LARGEST_TOTAL))) return null;
  return { counts: unit === 1 ? weights : scale(weights.slice(), unit, Math.round), unit };
}

function magnitudes(weights: Float64Array): { least: number; total: number } {
  let least = Number.POSITIVE_INFINITY;
  let total = 0;
  for (let at = 0; at < weights.length; at++) {
    const size = Math.abs(weights[at]);
    total += size;
    if (size < least && size > 0) least = size;
  }
  return { least, total };
}

/** Works in place. */
function scale(weights: Float64Array, unit: number, round: (value: number) => number): Float64Array {
  for (let at = 0; at < weights.length; at++) weights[at] = round(weights[at] / unit);
  return weights;
}

/** The greatest common divisor, or 0 unless all are whole. */
function wholeDivisor(weights: Float64Array): number {
  let divisor = 0;
  for (let at = 0; at < weights.length; at++) {
    let rest = Math.abs(weights[at]);
    if (!Number.isInteger(rest)) return 0;
    while (rest > 0 && divisor !== 1) {
      const remainder = divisor % rest;
      divisor = rest;
      rest = remainder;
    }
  }
  return divisor;
}

/** A fraction of the least weight that divides every weight, such as 0.01 for prices, or 0. */
function fractionalDivisor(weights: Float64Array, least: number): number {
  let parts = 1;
  for (let at = 0; at < weights.length; at++) {
    parts *= denominator((Math.abs(weights[at]) / least) * parts);
    if (parts > LARGEST_DENOMINATOR) return 0;
  }
  return least / parts;
}

/** The least multiplier that makes `ratio` whole, by its continued fraction. */
function denominator(ratio: number): number {
  let previous = 0;
  let current = 1;
  let rest = ratio;
  while (current <= LARGEST_DENOMINATOR) {
    const multiple = ratio * current;
    if (Math.abs(multiple - Math.round(multiple)) <= multiple * ROUNDING) return current;
    rest = 1 / (rest - Math.floor(rest));
    const next = Math.floor(rest) * current + previous;
    previous = current;
    current = next;
  }
  return Number.POSITIVE_INFINITY;
}
