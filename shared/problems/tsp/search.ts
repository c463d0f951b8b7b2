import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { Descent } from "./descent.ts";
import type { EdgeList } from "./edge-list.ts";
import { Exchange } from "./exchange.ts";
import { guideFrom } from "./guide.ts";
import type { Ring } from "./ring.ts";
import { Tour } from "./tour.ts";

/** Descends, then swaps two short neighbouring stretches and descends again, keeping what is no worse. */
export function searchCycle(ring: Ring, edges: EdgeList, start: Int32Array, work: Work, random: Random) {
  const { size } = ring;
  const guide = guideFrom(edges, edges.costs, new Float64Array(size), 6);
  const tour = new Tour(start);
  const best = new Tour(start.slice());
  const exchange = new Exchange(ring, tour);
  const descent = new Descent(ring, guide, exchange, 4);
  for (const node of start) descent.wake(node);
  for (let gain = 0; size > 3; ) {
    gain += descent.run(work);
    const [from, to] = gain >= 0 ? [tour, best] : [best, tour];
    to.nodes.set(from.nodes);
    to.places.set(from.places);
    work.spend(300 + size / 4);
    if (work.exhausted) break;
    const reach = Math.min(30, (size - 1) >> 1);
    const a = random.below(size);
    const b = a + 1 + random.below(reach);
    const c = b + 1 + random.below(reach);
    const path = Int32Array.of(a + 1, a, b + 1, b, c + 1, c).map((place) => tour.nodes[place % size]);
    exchange.plan(path, 0, 6);
    gain = exchange.gain();
    if (exchange.trace() > 1 || !Number.isFinite(gain)) gain = 0;
    else exchange.apply();
    for (const node of path) descent.wake(node);
  }
  return best.nodes;
}
