/** Covers as they arise in planning: sites, crews, shifts, routes and tests. */
import type { Random } from "../../../support/random.ts";
import { fromSets, scaleBetween, times } from "./body.ts";

const place = (random: Random): number[] => [random.float(), random.float()];

/** Any point may be a site. */
export function sites(random: Random, size: number): object {
  const reached = Math.min(scaleBetween(random, 10, 100), size / 10);
  return { points: times(size, () => place(random)), radius: Math.sqrt(reached / (Math.PI * size)) };
}

/** Homes in towns, and sites near them whose rents differ. */
export function pricedSites(random: Random, size: number): object {
  const radius = Math.sqrt(scaleBetween(random, 5, 30) / (Math.PI * size));
  const near = ([x, y]: number[], spread: () => number): number[] => [x + spread(), y + spread()];
  const towns = times(2 + size / 300, () => place(random));
  const points = times(size, () => near(random.pick(towns), () => 0.12 * random.normal()));
  const dearest = random.pick([12, 20, 100]);
  const candidates = points.map((point) => {
    const [x, y] = near(point, () => radius * (random.float() - 0.5));
    return { x, y, cost: random.between(10, dearest) };
  });
  return { points, sites: candidates, radius };
}

/** Duties are chains of trips, each leaving where the last arrived. One that ends away from home costs double. */
export function crews(random: Random, size: number): object {
  const stationCount = random.between(4, 12);
  const trips = times(Math.max(10, size / 20), () => ({
    from: random.below(stationCount),
    to: random.below(stationCount),
    start: random.between(0, 1200),
    length: random.between(20, 90),
  }));
  const sequels = trips.map(({ to, start, length }) =>
    [...trips.keys()]
      .filter((next) => trips[next].from === to && trips[next].start >= start + length)
      .sort((first, second) => trips[first].start - trips[second].start)
      .slice(0, 6),
  );
  const duties = times(size, (duty) => {
    const chain = [duty % trips.length];
    for (let left = random.between(3, 9); left > 0; left--) {
      const options = sequels[chain[chain.length - 1]];
      if (options.length > 0) chain.push(random.pick(options));
    }
    return chain;
  });
  return fromSets(duties, (chain) => (trips[chain[0]].from === trips[chain[chain.length - 1]].to ? 1 : 2));
}

/** A shift is two runs of periods with a break between, at the same post or the next. */
export function shifts(random: Random, size: number): object {
  const periods = 48;
  const cells = periods * Math.ceil(size / 400);
  const run = (first: number): number[] => times(random.between(4, 9), (at) => (first + at) % cells);
  const sets = times(Math.max(size, cells), (shift) => [
    ...run(shift),
    ...run(shift + random.between(10, 14) + periods * random.below(2)),
  ]);
  return fromSets(sets, (worked) => 40 + worked.length * random.between(9, 11));
}

/** Routes from a depot through nearby customers, which cost their length. */
export function routes(random: Random, size: number): object {
  const customers = times(Math.max(10, size / 15), () => place(random));
  const apart = ([x, y]: number[], [u, v]: number[]): number => Math.hypot(x - u, y - v);
  const nearest = customers.map((from) =>
    [...customers.keys()].sort((a, b) => apart(from, customers[a]) - apart(from, customers[b])).slice(1, 9),
  );
  const sets = times(size, (route) => {
    let last = route % customers.length;
    return [...new Set([last, ...times(random.between(3, 11), () => (last = random.pick(nearest[last])))])];
  });
  return fromSets(sets, (stops) => {
    const path = [[0.5, 0.5], ...stops.map((stop) => customers[stop])];
    return path.reduce((length, from, at) => length + apart(from, path[(at + 1) % path.length]), 0);
  });
}

/** Each test runs parts of a few modules, of which some are far more used, and costs its running time. */
export function testSuite(random: Random, size: number): object {
  const lines = 20;
  const moduleCount = Math.ceil(size / lines);
  const partOf = (module: number): number[] =>
    times(lines, (line) => module * lines + line).filter((_, line) => random.float() < 0.8 ** (line / 2));
  const sets = times(size, () =>
    times(random.between(2, 6), () => partOf(Math.floor(moduleCount * random.float() ** 2))).flat(),
  );
  return fromSets(sets, (covered) => Math.ceil(covered.length * Math.exp(0.4 * random.normal())));
}
