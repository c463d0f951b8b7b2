import type { Work } from "../../../support/work.ts";
import type { Tour } from "./tour.ts";
import type { Workshop } from "./workshop.ts";

const FIRST_WALK = 4;
const SHIFT_NS = 200;

/**
 * Works missing arcs out of a tour by Posa's rotations: each wanders by random moves that trade it for
 * another, until a short chain of real edges can close it.
 */
export function repair(shop: Workshop, tour: Tour, work: Work): void {
  const { ring, descent, exchange } = shop;
  const closing = { cuts: 3, patchedCuts: 0, leastGain: ring.missing / 2 };
  const path = new Int32Array(6);
  const isMissing = (a: number, b: number): boolean => tour.has(a, b) && ring.cost(a, b) >= ring.missing;
  exchange.tour = tour;
  for (let walk = FIRST_WALK; !work.exhausted; walk = Math.min(2 * walk, ring.size)) {
    const starts = tour.nodes.filter((node) => isMissing(node, tour.next(node)));
    work.spend(ring.size * (8 + ring.costNs));
    if (starts.length === 0) return;
    for (const start of starts) {
      let end = start;
      let other = isMissing(end, tour.next(end)) ? tour.next(end) : tour.previous(end);
      for (let step = 0; step < walk && isMissing(end, other) && !work.exhausted; step++) {
        [end, other] = [other, end];
        work.spend(SHIFT_NS);
        const freed = shift(shop, path, other, end);
        if (freed < 0) continue;
        end = freed;
        descent.wake(end);
        descent.run(closing, work);
      }
    }
  }
}

/** Tries one random move that frees another node in place of `loose`, and returns that node or -1. */
function shift(
  { ring, guide, exchange, random }: Workshop,
  path: Int32Array,
  first: number,
  loose: number,
): number {
  const { tour } = exchange;
  path[0] = first;
  path[1] = loose;
  for (let length = 2; length < path.length; length += 2) {
    const from = path[length - 1];
    let count = 0;
    while (count < guide.width && guide.costs[from * guide.width + count] < Infinity) count++;
    let target = -1;
    for (let tried = 0, slot = random.below(count); tried < count && target < 0; tried++, slot++) {
      const candidate = guide.targets[from * guide.width + (slot % count)];
      if (!tour.has(from, candidate)) target = candidate;
    }
    if (target < 0) return -1;
    const sides = [tour.next(target), tour.previous(target)].filter(
      (node) => ring.cost(target, node) > -Infinity,
    );
    const freed = random.pick(sides);
    if (sides.length === 0 || path.subarray(0, length).some((node) => node === target || node === freed))
      return -1;
    path[length] = target;
    path[length + 1] = freed;
    exchange.plan(path, 0, length + 2);
    if (exchange.trace() > 1 || exchange.gain() === -Infinity) continue;
    exchange.apply();
    return freed;
  }
  return -1;
}
