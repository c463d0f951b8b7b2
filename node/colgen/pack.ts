import type { Packed } from "../../shared/columns/request/schemas.ts";

/** In the narrowest type that holds every number exactly. */
export function pack(numbers: Int32Array | Float64Array): Packed {
  const [type, Bytes] = narrowestType(numbers);
  return { type, base64: Buffer.from(new Bytes(numbers).buffer).toString("base64") };
}

function narrowestType(
  numbers: Int32Array | Float64Array,
): [Packed["type"], new (from: ArrayLike<number>) => { buffer: ArrayBuffer }] {
  let bits = 0;
  for (let at = 0; at < numbers.length; at++) {
    const whole = numbers[at] | 0;
    if (whole !== numbers[at]) return ["float64", Float64Array];
    bits |= whole ^ (whole >> 31);
  }
  if (bits < 1 << 7) return ["int8", Int8Array];
  return bits < 1 << 15 ? ["int16", Int16Array] : ["int32", Int32Array];
}
