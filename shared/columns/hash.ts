const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

export function hashNumber(value: number, salt = 0): number {
  // Adding zero turns -0 into 0.
  double[0] = value + 0;
  return scramble(halves[0] ^ scramble(halves[1] ^ salt));
}
