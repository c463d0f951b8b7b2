import { sequence } from "../../../graph/adjacency.ts";

/** Below this many keys, more passes over fewer digits are quicker. */
const FEW_KEYS = 2000;

/** Items in some order, each with its key. */
interface Run {
  items: Int32Array;
  bits: Int32Array;
}

/** The positions of the first `count` keys in ascending order, to about seven digits, by radix sort. */
export function ascending(keys: Float64Array, count: number): Int32Array {
  const width = count < FEW_KEYS ? 8 : 11;
  const starts = new Int32Array((1 << width) + 1);
  let run: Run = { items: sequence(count), bits: orderedBits(keys, count) };
  let spare: Run = { items: new Int32Array(count), bits: new Int32Array(count) };
  for (let shift = 0; shift < 32; shift += width) {
    countDigits(run.bits, shift, starts.fill(0));
    accumulate(starts);
    scatter(run, spare, shift, starts);
    [run, spare] = [spare, run];
  }
  return run.items;
}

/** Single-precision bits, turned so that they rise with the keys when read without a sign. */
function orderedBits(keys: Float64Array, count: number): Int32Array {
  const scale = largestFinite(keys, count) || 1;
  const floats = new Float32Array(count);
  const bits = new Int32Array(floats.buffer);
  for (let item = 0; item < count; item++) {
    floats[item] = keys[item] / scale;
    bits[item] ^= (bits[item] >> 31) | 0x80000000;
  }
  return bits;
}

function largestFinite(keys: Float64Array, count: number): number {
  let largest = 0;
  for (let item = 0; item < count; item++) {
    const size = Math.abs(keys[item]);
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}

function countDigits(bits: Int32Array, shift: number, starts: Int32Array): void {
  const mask = starts.length - 2;
  for (let slot = 0; slot < bits.length; slot++) starts[((bits[slot] >>> shift) & mask) + 1]++;
}

function accumulate(starts: Int32Array): void {
  for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
}

function scatter({ items, bits }: Run, to: Run, shift: number, starts: Int32Array): void {
  const mask = starts.length - 2;
  for (let slot = 0; slot < bits.length; slot++) {
    const free = starts[(bits[slot] >>> shift) & mask]++;
    to.items[free] = items[slot];
    to.bits[free] = bits[slot];
  }
}
