import fc from "fast-check";
import { expect, it } from "vitest";
import { loadHighs } from "../../../../node/highs.ts";
import { leastDistance, narrowWindows } from "../../../../shared/colgen/families/vrptw/instance.ts";
import { buildNetwork, isRemembered } from "../../../../shared/colgen/families/vrptw/network.ts";
import { checkRoutes, routingPlan, searchRoutes } from "../../../../shared/colgen/families/vrptw/plan.ts";
import { routingProblem } from "../../../../shared/colgen/families/vrptw/problem.ts";
import { readRouting } from "../../../../shared/colgen/families/vrptw/read.ts";
import { solveInteger } from "../../../../shared/colgen/integer.ts";
import { generateColumns } from "../../../../shared/colgen/loop.ts";
import { Random } from "../../../../shared/support/random.ts";
import { addAll, expectExactPool, leastPrice, solveListed } from "../truth.ts";

const highs = await loadHighs();

const tenths = (a, b) => Math.floor(10 * Math.hypot(a.x - b.x, a.y - b.y) + 1e-9);

/** Windows from a moment to most of the day, a capacity that binds, and customers that share a place. */
function smallInstance(seed) {
  const random = new Random(seed);
  const depot = { id: 0, x: 6, y: 6, demand: 0, ready: 0, due: 100, service: 0 };
  const customers = Array.from({ length: 7 }, (_, index) => {
    const ready = random.between(0, 70);
    const due = Math.max(10, ready + random.pick([0, 15, 40, 80]));
    const [x, y] = [3 * random.below(5), 3 * random.below(5)];
    return {
      id: index + 1,
      x,
      y,
      demand: random.between(2, 6),
      ready,
      due,
      service: random.pick([0, 5, 10]),
    };
  });
  return { vehicles: 7, capacity: random.between(7, 18), sites: [depot, ...customers] };
}

function everyRoute(instance, remembers = () => true) {
  const { sites, capacity } = instance;
  const routes = [];
  const extend = (path, barred, leaves, load, length) => {
    const here = sites[path.at(-1) ?? 0];
    const home = tenths(here, sites[0]);
    if (path.length > 0 && leaves + home <= 10 * sites[0].due) {
      routes.push({ cost: (length + home) / 10, rows: path.map((node) => node - 1) });
    }
    for (const site of sites.slice(1)) {
      const start = Math.max(10 * site.ready, leaves + tenths(here, site));
      if (barred.includes(site.id) || start > 10 * site.due || load + site.demand > capacity) continue;
      const kept = [...barred.filter((other) => remembers(site.id, other)), site.id];
      extend(
        [...path, site.id],
        kept,
        start + 10 * site.service,
        load + site.demand,
        length + tenths(here, site),
      );
    }
  };
  extend([], [], 0, 0, 0);
  return routes;
}

it("prices ng-routes exactly, even when only the very best improves", () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 7 }), (seed, ngSize) => {
      const instance = smallInstance(seed);
      const network = buildNetwork(instance, ngSize, false);
      const routes = everyRoute(
        instance,
        ngSize === 7 ? undefined : (at, node) => isRemembered(network, at, node),
      );
      const problem = routingProblem(instance, { ngSize, limitFleet: true });
      const columns = routes.map(({ cost, rows }) => ({ cost, rows: [...rows, 7] }));
      const random = new Random(seed);
      const prizes = Array.from({ length: 7 }, () => 25 * random.float() - 3);
      const best = leastPrice(columns, [...prizes, 0]);
      for (const fleetDual of [0, best + 1e-3, best])
        expectExactPool(problem, columns, [...prizes, fleetDual]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

it.each([1, 2, 3, 4, 5, 6])(
  "matches the LP over every elementary route, and plans within the fleet: %i",
  async (seed) => {
    const loose = smallInstance(seed);
    const routes = everyRoute(loose).map(({ cost, rows }) => ({ cost, rows: [...rows, 7] }));
    const rows = { rhs: [...Array(7).fill(1), 7], senses: [...Array(7).fill("="), "<="] };
    const vehicles = await solveListed(
      rows,
      routes.map((route) => ({ ...route, cost: 1 })),
      { integer: true },
    );
    const instance = { ...loose, vehicles: Math.round(vehicles) };
    const problem = routingProblem(instance, { ngSize: 7, limitFleet: true });
    const root = await generateColumns(highs, problem, { strategy: addAll });
    expect(root.objective).toBeCloseTo(await solveListed(problem, routes), 5);
    const random = new Random(seed);
    const bounds = [0, 1, 5].map((noise) =>
      problem.lowerBound(root.duals.map((dual) => dual + noise * random.normal())),
    );
    expect(Math.max(leastDistance(instance), ...bounds)).toBeLessThan(root.objective + 1e-6);

    const uses = await solveInteger(highs, problem, root, { strategy: addAll, mipSeconds: 60 });
    const ratio =
      checkRoutes(instance, routingPlan(instance, uses)) /
      (await solveListed(problem, routes, { integer: true }));
    expect(ratio).toBeGreaterThan(1 - 1e-9);
    expect(ratio).toBeLessThan(1.1);
  },
);

it("starts from the routing solver's plan, which is the best of all on a small instance", async () => {
  for (let seed = 1; seed <= 5; seed++) {
    const instance = smallInstance(seed);
    const problem = routingProblem(instance);
    const uses = searchRoutes(instance, 0).map((rows) => ({ column: problem.routeOf(rows), count: 1 }));
    const optimum = await solveListed(problem, everyRoute(instance), { integer: true });
    expect(checkRoutes(instance, routingPlan(instance, uses))).toBeCloseTo(optimum, 5);
    expect(uses.reduce((sum, { column }) => sum + column.cost, 0)).toBeCloseTo(optimum, 5);
  }
});

const FILE = `2024

VEHICLE
NUMBER     CAPACITY
  2         10

CUSTOMER
CUST NO.  XCOORD.   YCOORD.    DEMAND   READY TIME  DUE DATE   SERVICE   TIME

    0      0      0     0      0     100      0
    7      3      4     6      0      20     10
    8      6      8     4      0      90     10
    9      0      1     5     50      60     10
`;

it("reads the fleet, and the sites under their own numbers", () => {
  const { vehicles, capacity, sites } = readRouting(FILE);
  expect([vehicles, capacity, sites.map((site) => site.id)]).toEqual([2, 10, [0, 7, 8, 9]]);
  expect(sites[0]).toEqual({ id: 0, x: 0, y: 0, demand: 0, ready: 0, due: 100, service: 0 });
  expect(sites[3]).toEqual({ id: 9, x: 0, y: 1, demand: 5, ready: 50, due: 60, service: 10 });
});

it("names a customer that nobody can serve", () => {
  expect(() => routingProblem(readRouting(FILE.replace("0      20", "0       4")))).toThrow(
    /customer 7 .* window/,
  );
  expect(() => routingProblem(readRouting(FILE.replace("2         10", "2 5")))).toThrow(
    /customer 7 .* demand/,
  );
});

it("narrows windows about their centre, but not out of reach", () => {
  const windows = (text, width) =>
    narrowWindows(readRouting(text), width).sites.map(({ ready, due }) => [ready, due]);
  expect(windows(FILE, 10)).toEqual([
    [0, 100],
    [5, 15],
    [40, 50],
    [50, 60],
  ]);
  expect(windows(FILE.replace("0      20", "0       6"), 2)[1]).toEqual([3, 5]);
});

it.each([
  [[[7, 8]], "not visited"],
  [
    [
      [7, 8],
      [9, 8],
    ],
    "repeats a stop",
  ],
  [[[8, 7], [9]], "window"],
  [[[7, 9], [8]], "capacity"],
  [[[7], [8], [9]], "no vehicle left"],
])("the check refuses %j", (routes, breach) => {
  expect(checkRoutes(readRouting(FILE), { routes: [[7, 8], [9]] })).toBe(22);
  expect(() => checkRoutes(readRouting(FILE), { routes })).toThrow(breach);
});
