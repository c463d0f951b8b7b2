import { Random } from "../../../support/random.ts";
import type { RoutingInstance, Site } from "./instance.ts";

const SERVICE = 10;

/** Scattered customers, a long horizon and narrow windows: long routes, and a master that dominates. */
export function generateRouting(customers: number, seed: number): RoutingInstance {
  const random = new Random(seed);
  const side = Math.round(10 * Math.sqrt(customers));
  const horizon = side * random.between(14, 20);
  const middle = Math.round(side / 2);
  const depot: Site = { id: 0, x: middle, y: middle, demand: 0, ready: 0, due: horizon, service: 0 };
  // Narrowing a window that spans the whole day leaves it at midday, so such customers crowd there.
  const middayShare = random.pick([0, 0, 0.25, 0.5, 0.75]);
  const sites = [depot];
  for (let id = 1; id <= customers; id++) {
    const place = { ...depot, x: random.between(0, side), y: random.between(0, side) };
    const away = Math.ceil(Math.floor(10 * Math.hypot(place.x - middle, place.y - middle) + 1e-9) / 10);
    const latest = horizon - away - SERVICE;
    const centre = random.float() < middayShare ? (away + latest) >> 1 : random.between(away, latest);
    const half = random.between(30, 50);
    const window = { ready: Math.max(0, centre - half), due: Math.min(latest, centre + half) };
    sites.push({ ...place, ...window, id, demand: random.between(1, 35), service: SERVICE });
  }
  return { vehicles: customers, capacity: 1000, sites };
}
