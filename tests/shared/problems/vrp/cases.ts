/** Small requests with every rule. */
import { prepareRequest, runRequest } from "../../../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../../../shared/support/limits.ts";
import { judgeRoute, stopsOf } from "./judge.ts";

export function solve(body, options = {}, settings = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const request = prepareRequest({
    problem: "vrp",
    body: text,
    options,
    models: new Map(),
    limits: NODE_LIMITS,
  });
  const outcome = runRequest(request, settings);
  return { ...outcome, ...request.problem.contract.present(outcome.solution, request.instance) };
}

const each = (items, change) => items.forEach((item) => void Object.assign(item, change(item)));

/** Each adds one rule to a body. All times are whole numbers, so a judge can try every departure. */
export const RULES = {
  capacity(body, random) {
    each(stopsOf(body), () => ({ demand: random.between(1, 6) }));
    each(body.vehicles, () => ({ capacity: random.between(5, 14) }));
  },
  measures(body, random) {
    each(stopsOf(body), () => ({ demand: [random.between(0, 6), random.between(1, 4) / 10] }));
    each(body.vehicles, () => ({ capacity: [random.between(5, 14), random.between(4, 9) / 10] }));
  },
  service: (body, random) => each(stopsOf(body), () => ({ service: random.below(9) })),
  window: (body, random) =>
    each(stopsOf(body), () => ({
      windows: [random.below(70)].map((open) => [open, open + random.below(25)]),
    })),
  windows: (body, random) =>
    each(stopsOf(body), () => ({
      windows: [0, 30, 60]
        .map((from) => from + random.below(20))
        .map((open) => [open, open + random.below(8)]),
    })),
  prizes: (body, random) => each(stopsOf(body), () => (random.below(3) ? { prize: random.below(30) } : {})),
  skills(body, random) {
    each(stopsOf(body), () => ({ skills: ["a", "b"].filter(() => random.below(3) === 0) }));
    each(body.vehicles, () => ({ skills: ["a", "b"].filter(() => random.below(3) > 0) }));
  },
  depots(body) {
    body.vehicles[1].start = "e";
    body.vehicles[0].end = "e";
  },
  open: (body) => Object.assign(body.vehicles[1], { end: null }),
  shifts: (body, random) =>
    each(body.vehicles, () => ({ shift: [random.below(25), random.between(50, 110)] })),
  maxDuration: (body, random) => each(body.vehicles, () => ({ maxDuration: random.between(25, 60) })),
  maxStops: (body, random) => each(body.vehicles, () => ({ maxStops: random.between(1, 3) })),
  costs: (body, random) =>
    each(body.vehicles, () => ({ fixedCost: random.below(25), costPerDistance: random.between(1, 3) })),
  balance: (body, random) => Object.assign(body, { balance: random.between(1, 6) / 2 }),
  oneWay(body, random) {
    body.matrix = body.matrix.map((row) => row.map((cost) => cost && cost + random.below(8)));
  },
  missingArcs(body, random) {
    body.matrix = body.matrix.map((row) => row.map((cost) => (cost && random.below(8) === 0 ? null : cost)));
  },
  durations(body, random) {
    body.durations = body.matrix.map((row, from) =>
      row.map((_, to) => (from === to ? 0 : random.between(4, 16))),
    );
  },
  firstStops(body) {
    const vehicle = { ...body.vehicles[1], count: 1, firstStops: ["s1"] };
    if (judgeRoute(body, vehicle, ["s1"])) body.vehicles[1] = vehicle;
  },
};

export function bodyWith(rules, size, random) {
  const ids = [
    "d",
    ...(rules.includes("depots") ? ["e"] : []),
    ...Array.from({ length: size }, (_, at) => `s${at}`),
  ];
  const at = ids.map(() => [random.below(20), random.below(20)]);
  const body = {
    nodes: ids.map((id) => ({ id })),
    matrix: at.map((a, from) =>
      at.map((b, to) => (from === to ? 0 : 1 + Math.ceil(Math.hypot(a[0] - b[0], a[1] - b[1])))),
    ),
    vehicles: [
      { id: "u", start: "d", count: 2 },
      { id: "v", start: "d" },
    ],
  };
  for (const [name, add] of Object.entries(RULES)) if (rules.includes(name)) add(body, random);
  return body;
}

export const someRules = (random) => Object.keys(RULES).filter(() => random.below(3) === 0);
