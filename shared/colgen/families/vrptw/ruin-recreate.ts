import { Random } from "../../../support/random.ts";
import type { Network } from "./network.ts";

/** A feasible route. Its stops begin and end with the depot. */
interface Route {
  stops: number[];
  /** When service can start at each stop, at the earliest and at the latest. */
  earliest: number[];
  latest: number[];
  load: number;
  length: number;
}

const ROUNDS_A_CUSTOMER = 500;
/** A round looks at every stop, so this bounds rounds times customers. */
const MOST_WORK = 2e7;
const MOST_RUINED_ROUTES = 4;
const LONGEST_STRING = 10;
/** The chance of overlooking a place, which keeps the greedy insertion from repeating itself. */
const BLINK = 0.01;
/** The first and last temperature, in mean arc lengths. */
const [HOT, COLD] = [1.5, 0.03];

/**
 * Shortens a plan by annealing: each round takes strings of customers out of neighbouring routes, and puts
 * each back where it costs least (Christiaens and Vanden Berghe, 2020). No route is opened beyond `vehicles`.
 */
export function ruinAndRecreate(network: Network, vehicles: number, paths: number[][]): number[][] {
  const { size, length } = network;
  const random = new Random(0);
  const customers = paths.flat();
  let current = paths.map((path) => schedule(network, [0, ...path, 0]) as Route);
  let best = current;
  const meanArc = lengthOf(current) / (customers.length + paths.length);
  const neighbours = customers.map((node) =>
    customers.toSorted((a, b) => length[node * size + a] - length[node * size + b]),
  );
  const rounds = Math.min(ROUNDS_A_CUSTOMER * customers.length, MOST_WORK / customers.length);
  for (let round = 0; round < rounds; round++) {
    const routes = [...current];
    const removed = ruin(network, routes, random.pick(neighbours), random);
    if (!random.shuffle(removed).every((node) => insert(network, routes, node, vehicles, random))) continue;
    const temperature = meanArc * HOT * (COLD / HOT) ** (round / rounds);
    if (lengthOf(routes) < lengthOf(current) - temperature * Math.log(random.float())) current = routes;
    if (lengthOf(current) < lengthOf(best)) best = current;
  }
  return best.map(({ stops }) => stops.slice(1, -1));
}

/** Cuts a string around each of the first customers of `nearby` that lie in different routes. */
function ruin(network: Network, routes: Route[], nearby: number[], random: Random): number[] {
  const removed: number[] = [];
  const ruined: Route[] = [];
  for (
    let rank = 0, left = random.between(1, Math.min(MOST_RUINED_ROUTES, routes.length));
    left > 0;
    rank++
  ) {
    const at = routes.findIndex(({ stops }) => stops.includes(nearby[rank]));
    if (at < 0) continue;
    left--;
    const [route] = routes.splice(at, 1);
    const visits = route.stops.length - 2;
    const count = random.between(1, Math.min(LONGEST_STRING, visits));
    const place = route.stops.indexOf(nearby[rank]);
    const first = random.between(Math.max(1, place - count + 1), Math.min(place, visits - count + 1));
    // Distances are cut to one decimal, so a short cut can be the longer way, and too late.
    const rest = count < visits ? schedule(network, route.stops.toSpliced(first, count)) : null;
    if (rest) ruined.push(rest);
    removed.push(...(rest ? route.stops.slice(first, first + count) : route.stops.slice(1, -1)));
  }
  routes.push(...ruined);
  return removed;
}

/** False if the customer fits nowhere. */
function insert(network: Network, routes: Route[], node: number, vehicles: number, random: Random): boolean {
  const { size, length, lag, ready, due, demand, capacity } = network;
  let least = routes.length < vehicles ? 2 * length[node] : Infinity;
  let bestRoute = routes.length;
  let bestPlace = 1;
  for (let route = 0; route < routes.length; route++) {
    const { stops, earliest, latest, load } = routes[route];
    if (load + demand[node] > capacity) continue;
    for (let place = 1; place < stops.length && earliest[place - 1] <= due[node]; place++) {
      if (latest[place] < ready[node]) continue;
      const from = stops[place - 1];
      const to = stops[place];
      const detour = length[node * size + from] + length[node * size + to] - length[from * size + to];
      if (detour >= least) continue;
      const start = Math.max(ready[node], earliest[place - 1] + lag[from * size + node]);
      if (start > due[node] || start + lag[node * size + to] > latest[place] || random.float() < BLINK)
        continue;
      least = detour;
      bestRoute = route;
      bestPlace = place;
    }
  }
  if (least === Infinity) return false;
  routes[bestRoute] = schedule(
    network,
    (routes[bestRoute]?.stops ?? [0, 0]).toSpliced(bestPlace, 0, node),
  ) as Route;
  return true;
}

/** Null if a window is missed. */
function schedule({ size, length, lag, ready, due, demand }: Network, stops: number[]): Route | null {
  const last = stops.length - 1;
  const route = { stops, earliest: [ready[0]], latest: [due[0]], load: 0, length: 0 };
  for (let at = 1; at <= last; at++) {
    const arc = stops[at - 1] * size + stops[at];
    const start = Math.max(ready[stops[at]], route.earliest[at - 1] + lag[arc]);
    if (start > due[stops[at]]) return null;
    route.earliest.push(start);
    route.latest.push(due[stops[at]]);
    route.load += demand[stops[at]];
    route.length += length[arc];
  }
  for (let at = last - 1; at > 0; at--) {
    route.latest[at] = Math.min(
      route.latest[at],
      route.latest[at + 1] - lag[stops[at] * size + stops[at + 1]],
    );
  }
  return route;
}

function lengthOf(routes: Route[]): number {
  let sum = 0;
  for (const route of routes) sum += route.length;
  return sum;
}
