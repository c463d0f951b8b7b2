/** Arithmetic on whole arrays. A typed array's own `map` and `reduce` take ten times as long as these loops. */

const RANK_GRID = 2 ** 20;

export function times(numbers: Float64Array, factor: number): Float64Array {
  const result = new Float64Array(numbers.length);
  for (let at = 0; at < result.length; at++) result[at] = factor * numbers[at];
  return result;
}

/** `base + factor * step`. */
export function moved(base: Float64Array, step: Float64Array, factor = 1): Float64Array {
  const result = new Float64Array(base.length);
  for (let at = 0; at < result.length; at++) result[at] = base[at] + factor * step[at];
  return result;
}

export function difference(to: Float64Array, from: Float64Array): Float64Array {
  return moved(to, from, -1);
}

/** Zero where both are zero. */
export function quotient(numbers: Float64Array, divisors: Float64Array): Float64Array {
  const result = new Float64Array(numbers.length);
  for (let at = 0; at < result.length; at++) result[at] = numbers[at] / divisors[at] || 0;
  return result;
}

export function dot(one: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at] * other[at];
  return sum;
}

/** The size of the terms of `dot`. */
export function absoluteDot(one: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += Math.abs(one[at] * other[at]);
  return sum;
}

export function largestSize(numbers: Float64Array): number {
  let largest = 0;
  for (let at = 0; at < numbers.length; at++) largest = Math.max(largest, Math.abs(numbers[at]));
  return largest;
}

export function rootMeanSquare(numbers: Float64Array): number {
  return Math.sqrt(dot(numbers, numbers) / (numbers.length || 1));
}

export function countPositive(numbers: Float64Array): number {
  let count = 0;
  for (let at = 0; at < numbers.length; at++) if (numbers[at] > 0) count++;
  return count;
}

export function countNonZero(numbers: Float64Array): number {
  let count = 0;
  for (let at = 0; at < numbers.length; at++) if (numbers[at] !== 0) count++;
  return count;
}

/** Positions by rising value. Values that differ by rounding alone keep their order. */
export function ranking(values: Float64Array): Int32Array {
  const count = values.length;
  const spread = Math.max(1e-6, largestSize(values));
  // One number holds both rank and position, so the sort needs no comparison function.
  const keys = new Float64Array(count);
  for (let at = 0; at < count; at++)
    keys[at] = (Math.round((values[at] / spread + 1) * RANK_GRID) || 0) * count + at;
  keys.sort();
  const order = new Int32Array(count);
  for (let at = 0; at < count; at++) order[at] = keys[at] - count * Math.floor(keys[at] / count);
  return order;
}
