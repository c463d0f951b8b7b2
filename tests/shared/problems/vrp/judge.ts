/** A judge of answers that shares nothing with the product. It tries every whole departure time. */
import { expect } from "vitest";

export const stopsOf = (body) => body.nodes.filter(({ id }) => id.startsWith("s"));

const LAST_DEPARTURE = 90;

/** A route's cost and least duration, or null if it breaks a rule. */
export function judgeRoute(body, vehicle, ids) {
  const placeOf = (id) => body.nodes.findIndex((node) => node.id === id);
  const stops = ids.map((id) => body.nodes[placeOf(id)]);
  const { start, end = start, shift = [0, Infinity], maxDuration = Infinity, firstStops = [] } = vehicle;
  if (ids.length > vehicle.maxStops || firstStops.some((id, at) => ids[at] !== id)) return null;
  if (stops.some(({ skills = [] }) => skills.some((skill) => !vehicle.skills.includes(skill)))) return null;
  const load = (measure) => stops.reduce((sum, { demand }) => sum + [demand].flat()[measure], 0);
  if ([vehicle.capacity].flat().some((capacity, measure) => load(measure) > capacity + 1e-9)) return null;
  const places = [start, ...ids, ...(end === null ? [] : [end])].map(placeOf);
  const legs = (matrix) => places.slice(1).map((to, at) => matrix[places[at]][to]);
  if (legs(body.matrix).includes(null)) return null;
  const times = legs(body.durations ?? body.matrix);
  let duration = Infinity;
  for (let departure = shift[0]; departure <= LAST_DEPARTURE; departure++) {
    let time = departure;
    for (let at = 0; at < times.length; at++) {
      time += times[at];
      const windows = stops[at]?.windows;
      if (windows) time = Math.max(time, windows.find(([, close]) => time <= close)?.[0] ?? Infinity);
      time += stops[at]?.service ?? 0;
    }
    if (time === Infinity || time > shift[1]) break;
    duration = Math.min(duration, time - departure);
    if (!stops[0].windows) break;
  }
  if (duration === Infinity || duration > maxDuration) return null;
  const distance = legs(body.matrix).reduce((sum, leg) => sum + leg);
  return { cost: (vehicle.fixedCost ?? 0) + (vehicle.costPerDistance ?? 1) * distance, duration };
}

/** The required stops left out, and the objective, of some judged routes. */
function scoreOf(body, routes, absent) {
  const prizes = absent.reduce((sum, { prize = 0 }) => sum + prize, 0);
  const longest = Math.max(0, ...routes.map(({ duration }) => duration));
  const cost = routes.reduce((sum, route) => sum + route.cost, prizes + (body.balance ?? 0) * longest);
  return [absent.filter(({ prize }) => prize === undefined).length, cost];
}

/** Checks all that an answer claims, and returns its score. */
export function judgeAnswer(body, { solution, unserved, objective }) {
  const routes = solution.map((route) => {
    const vehicle = body.vehicles.find(({ id }) => id === route.vehicle);
    expect(solution.filter((other) => other.vehicle === route.vehicle).length).toBeLessThanOrEqual(
      vehicle.count ?? 1,
    );
    const judged = judgeRoute(body, vehicle, route.stops);
    expect(route).toMatchObject(judged);
    for (const { id, arrival, wait, departure } of route.visits) {
      const { windows = [[0, Infinity]], service = 0 } = body.nodes.find((node) => node.id === id);
      expect(windows.some(([open, close]) => open <= arrival + wait && arrival + wait <= close)).toBe(true);
      expect(departure).toBe(arrival + wait + service);
    }
    return judged;
  });
  const named = [...solution.flatMap(({ stops }) => stops), ...unserved.map(({ id }) => id)];
  expect(named.toSorted()).toEqual(
    stopsOf(body)
      .map(({ id }) => id)
      .toSorted(),
  );
  for (const { id, reason } of unserved) expectTrueReason(body, solution, id, reason);
  const score = scoreOf(
    body,
    routes,
    stopsOf(body).filter((stop) => unserved.some(({ id }) => id === stop.id)),
  );
  expect(objective).toBeCloseTo(score[1], 6);
  return score;
}

/** With the rule that it names and all before it, no vehicle can serve the stop; without that rule, one can. */
function expectTrueReason(body, solution, id, reason) {
  const order = ["skills", "capacity", "max-stops", "unreachable", "time-window", "shift", "max-duration"];
  const able = (rules) =>
    body.vehicles.filter((vehicle) => {
      const unless = (rule, eased) => (order.indexOf(rule) < rules ? {} : eased);
      const nodes = body.nodes.map((node) => ({
        ...node,
        ...unless("skills", { skills: [] }),
        ...unless("time-window", { windows: undefined }),
      }));
      const roads = unless("unreachable", { matrix: body.matrix.map((row) => row.map(Number)) });
      const eased = {
        ...unless("capacity", { capacity: undefined }),
        ...unless("shift", { shift: [vehicle.shift?.[0] ?? 0, Infinity] }),
        ...unless("max-duration", { maxDuration: Infinity }),
      };
      return judgeRoute({ ...body, nodes, ...roads }, { ...vehicle, ...eased, firstStops: [] }, [id]);
    });
  const rank = order.includes(reason) ? order.indexOf(reason) : order.length;
  expect(able(rank), reason).not.toEqual([]);
  if (rank < order.length) expect(able(rank + 1), reason).toEqual([]);
  else
    expect(reason).toBe(
      body.nodes.find((node) => node.id === id).prize === undefined ? "fleet-full" : "optional",
    );
  for (const vehicle of reason === "fleet-full" ? able(rank) : [])
    expect(solution.filter((route) => route.vehicle === vehicle.id)).toHaveLength(vehicle.count ?? 1);
}

/** The best score of all plans. */
export function bruteForce(body) {
  const fleet = body.vehicles.flatMap((vehicle) => Array(vehicle.count ?? 1).fill(vehicle));
  const judged = new Map();
  let best = [Infinity, Infinity];
  const extend = (at, ids, routes, left) => {
    if (at === fleet.length) {
      const score = scoreOf(body, routes, left);
      if ((score[0] - best[0] || score[1] - best[1]) < 0) best = score;
      return;
    }
    const key = fleet[at].id + ids;
    if (ids.length > 0 && !judged.has(key)) judged.set(key, judgeRoute(body, fleet[at], ids));
    if (judged.get(key)) extend(at + 1, [], [...routes, judged.get(key)], left);
    if (ids.length === 0 && !fleet[at].firstStops) extend(at + 1, [], routes, left);
    for (const stop of left)
      extend(
        at,
        [...ids, stop.id],
        routes,
        left.filter((other) => other !== stop),
      );
  };
  extend(0, [], [], stopsOf(body));
  return best;
}
