/** Held and Karp, "A Dynamic Programming Approach to Sequencing Problems", 1962, here with open paths too. */
import type { Work } from "../../../support/work.ts";
import type { TourInstance } from "../instance.ts";

/** Up to here the exact answer takes a fraction of a millisecond. */
export const EXACT_CITIES = 12;
const STATE_CITY_NS = 0.8;

/** The best visiting order by dynamic programming over subsets, or null if there is none. */
export function exactOrder({ size, route, costs }: TourInstance, work: Work): Int32Array | null {
  if (size < 2) return new Int32Array(size);
  const table = new Float64Array(size * size).map((_, arc) => costs.cost(Math.floor(arc / size), arc % size));
  const start = route.start ?? (route.roundTrip ? 0 : null);
  const all = (1 << size) - 1;
  /** The shortest path over a set of cities that ends at one of them, and the city before that one. */
  const lengths = new Float64Array((all + 1) * size).fill(Infinity);
  const before = new Uint8Array(lengths.length);
  for (let city = 0; city < size; city++)
    if (start === null || city === start) lengths[(1 << city) * size + city] = 0;
  for (let visited = 1; visited < all; visited++) {
    for (let last = 0; last < size; last++) {
      const length = lengths[visited * size + last];
      if (length === Infinity) continue;
      for (let left = all & ~visited; left !== 0; left &= left - 1) {
        const next = 31 - Math.clz32(left & -left);
        const state = (visited | (1 << next)) * size + next;
        if (length + table[last * size + next] >= lengths[state]) continue;
        lengths[state] = length + table[last * size + next];
        before[state] = last;
      }
    }
  }
  work.spend(lengths.length * size * STATE_CITY_NS);
  let last = -1;
  for (let city = 0, shortest = Infinity; city < size; city++) {
    const length = lengths[all * size + city] + (route.roundTrip ? table[city * size + (start ?? 0)] : 0);
    if (length < shortest && (route.end === null || city === route.end)) [last, shortest] = [city, length];
  }
  if (last < 0) return null;
  const order = new Int32Array(size);
  for (let stop = size - 1, visited = all; stop >= 0; stop--) {
    order[stop] = last;
    last = before[visited * size + last];
    visited ^= 1 << order[stop];
  }
  return order;
}

export function lengthOf({ route, costs }: TourInstance, order: Int32Array): number {
  let length = 0;
  for (let leg = route.roundTrip && order.length > 1 ? 0 : 1; leg < order.length; leg++) {
    length += costs.cost(order[(leg + order.length - 1) % order.length], order[leg]);
  }
  return length;
}

/** Whether negative costs are so large that a sum may round away a whole unit and then cancel. */
export function mayCancel({ size, costs }: TourInstance): boolean {
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++)
      if (from !== to && size * costs.cost(from, to) < -(2 ** 53)) return true;
  }
  return false;
}
