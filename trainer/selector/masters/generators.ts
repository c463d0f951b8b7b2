/** Dantzig-Wolfe masters to train on. Between them they have every kind of row, coefficient and fixed variable. */
import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import type { Random } from "../../../shared/support/random.ts";
import { type Arc, type Decomposition, pathMaster, range, singleton, uniform } from "./paths.ts";

type Linking = Decomposition["linking"];

/** Unit commitment: each plant runs in spells at one of three outputs. Demand is met exactly, with limited imports. */
function commitment(random: Random, size: number): ColumnProblem {
  const hours = random.between(24, 24 + size);
  let capacity = 0;
  const subproblems = range(size, () => {
    const [most, fuel, startUp] = [uniform(random, 20, 400), uniform(random, 10, 40), uniform(random, 5, 40)];
    const shortest = random.between(2, 5);
    capacity += most;
    const arcs: Arc[] = [{ from: 0, to: 1, cost: most * startUp }];
    for (let hour = 0; hour < hours; hour++) {
      const [off, on] = [2 * hour, 2 * hour + 1];
      arcs.push({ from: off, to: off + 2, cost: 0 });
      if (hour > 0) arcs.push({ from: off, to: on, cost: most * startUp });
      for (const load of [0.4, 0.7, 1]) {
        const span = Math.min(shortest, hours - hour);
        const uses = range(span, (at): [number, number] => [hour + at, load * most]);
        const cost = span * most * fuel * (0.2 + load * (0.6 + 0.3 * load));
        for (const stays of hour + span < hours ? [0, 1] : [0])
          arcs.push({ from: on, to: 2 * (hour + span) + stays, cost, uses });
      }
    }
    return { arcs };
  });
  const linking: Linking = range(hours, (hour) => [
    "=",
    capacity * (0.55 + 0.25 * Math.sin(hour / 3.8) + 0.1 * random.float()),
  ]);
  const fixed = range(hours).flatMap((hour) => [
    singleton(hour, 1, 45, 0.05 * capacity),
    singleton(hour, 1, 900),
    singleton(hour, -1, 5),
  ]);
  return pathMaster({ linking, subproblems, fixed, artificialCost: 1e7 });
}

/** Jobs pass through machines in order, with a price on finishing late. A row is one machine in one period. */
function jobShop(random: Random, size: number): ColumnProblem {
  const [machines, periods] = [random.between(4, 8), random.between(30, 60)];
  let work = 0;
  const subproblems = range(2 * size, () => {
    const route = random.shuffle(range(machines)).slice(0, 4);
    const [weight, release] = [uniform(random, 1, 6), random.below(periods >> 1)];
    const node = (stage: number, time: number) =>
      stage === route.length ? route.length * (periods + 1) : stage * (periods + 1) + time - release;
    const arcs = route.flatMap((machine, stage) => {
      const length = random.between(1, 3);
      work += length;
      return range(periods - length - release + 1, (wait) => release + wait).flatMap((time): Arc[] => [
        { from: node(stage, time), to: node(stage, time + 1), cost: 0 },
        {
          from: node(stage, time),
          to: node(stage + 1, time + length),
          cost: stage === route.length - 1 ? weight * (time + length - release) : 0,
          uses: range(length, (at) => [machine * periods + time + at, 1]),
        },
      ]);
    });
    return { arcs };
  });
  const copies = Math.ceil((1.5 * work) / machines / periods);
  return pathMaster({
    linking: range(machines * periods, () => ["<=", copies]),
    subproblems,
    fixed: [],
    artificialCost: 2000,
  });
}

/** Harvest planning, a maximisation with its profits negated. Fixed variables tie each year's yield to the next. */
function harvest(random: Random, size: number): ColumnProblem {
  const years = random.between(20, 50);
  const subproblems = range(3 * size, () => {
    const [area, growth, age] = [uniform(random, 1, 30), uniform(random, 0.5, 2), random.below(12)];
    const arcs = range(years + 1).flatMap((planted) => [
      { from: planted, to: years + 1, cost: -0.2 * area * (years - planted) },
      ...range(Math.min(14, years - planted), (wait): Arc => {
        const year = planted + wait;
        const volume = area * growth * Math.max(0, wait + (planted === 0 ? age : 0) - 3) ** 0.8;
        const profit = (uniform(random, 8, 12) * volume - 12 * area) * 0.97 ** year;
        return {
          from: planted,
          to: year + 1,
          cost: -profit,
          uses: [
            [year, volume],
            [years + year, area],
          ],
        };
      }),
    ]);
    return { arcs };
  });
  const linking: Linking = [
    ...range(years, (): Linking[0] => ["=", 0]),
    ...range(years, (): Linking[0] => ["<=", 5 * size]),
    ...range(years, (): Linking[0] => [">=", 0]),
  ];
  const yields = range(years, (year) => ({
    cost: 0,
    rows: [year, 2 * years + year, 2 * years + ((year + 1) % years)],
    coefs: [-1, 1, -0.95],
  }));
  return pathMaster({ linking, subproblems, fixed: yields, artificialCost: 1e4 });
}

/** The p-median problem with a limit on each site's customers. A site need not open, so its row is "<=". */
function medians(random: Random, size: number): ColumnProblem {
  const points = range(3 * size, () => [100 * random.float(), 100 * random.float()]);
  const most = random.between(6, 10);
  const subproblems = range(size, (site) => {
    const [x, y] = points[site];
    const nearest = points
      .map(([px, py], customer) => ({ customer, distance: Math.hypot(px - x, py - y) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, 3 * most);
    const node = (rank: number, taken: number) => 1 + rank * (most + 1) + (rank < nearest.length ? taken : 0);
    const arcs = nearest.flatMap(({ customer, distance }, rank) =>
      range(Math.min(rank, most) + 1).flatMap((taken): Arc[] => [
        { from: node(rank, taken), to: node(rank + 1, taken), cost: 0 },
        ...(taken < most
          ? [
              {
                from: node(rank, taken),
                to: node(rank + 1, taken + 1),
                cost: distance,
                uses: [[customer, 1]],
              } as Arc,
            ]
          : []),
      ]),
    );
    return {
      arcs: [{ from: 0, to: 1, cost: 0, uses: [[points.length, 1]] } as Arc, ...arcs],
      sense: "<=" as const,
    };
  });
  const linking: Linking = [
    ...points.map((): Linking[0] => ["=", 1]),
    ["<=", Math.ceil((1.2 * points.length) / most)],
  ];
  return pathMaster({
    linking,
    subproblems,
    fixed: points.map((_, row) => singleton(row, 1, 300)),
    artificialCost: 0,
  });
}

/** Random layered graphs on random rows, with coefficients of either sign and capacity that can be bought. */
function layered(random: Random, size: number): ColumnProblem {
  const [layers, width, rowCount] = [
    random.between(5, 12),
    random.between(3, 6),
    random.between(2 * size, 6 * size),
  ];
  const [count, negative, copies] = [
    random.between(size, 3 * size),
    random.pick([0, 0, 0.2]),
    random.pick([1, 1, 3]),
  ];
  const loads = new Float64Array(rowCount);
  const subproblems = range(count, () => {
    const amount = uniform(random, 1, 10);
    const node = (layer: number, place: number) =>
      layer === 0 ? 0 : 1 + (layer - 1) * width + (layer === layers ? 0 : place);
    const arcs = range(layers * width * 3, (at): Arc => {
      const [layer, place, row] = [
        Math.floor(at / 3 / width),
        Math.floor(at / 3) % width,
        random.below(rowCount),
      ];
      const coef = random.float() < negative ? -amount : amount;
      loads[row] += (copies * coef) / width / 3;
      return {
        from: node(layer, place),
        to: node(layer + 1, (place + (at % 3)) % width),
        cost: amount * uniform(random, 1, 8),
        uses: [[row, coef]],
      };
    });
    return { arcs, copies };
  });
  const buys = random.float() < 0.4;
  const mean = loads.reduce((sum, load) => sum + load) / rowCount;
  const room = range(rowCount, () => mean * uniform(random, 0.7, 2));
  const fixed = buys
    ? room.map((most, row) => singleton(row, -2 * most, most * uniform(random, 2, 10), 1))
    : [];
  return pathMaster({
    linking: room.map((most) => ["<=", buys ? 0 : most]),
    subproblems,
    fixed,
    artificialCost: 5000,
  });
}

/** Vehicles of several depots chain timed tasks, which must be covered. Each depot's row holds its whole fleet. */
function fleets(random: Random, size: number): ColumnProblem {
  const tasks = range(3 * size, () => ({ start: 600 * random.float(), place: 60 * random.float() })).sort(
    (a, b) => a.start - b.start,
  );
  const depots = random.between(4, 4 + (size >> 1));
  const subproblems = range(depots, () => {
    const [home, wage] = [60 * random.float(), uniform(random, 0.8, 1.3)];
    const arcs = tasks.flatMap(({ start, place }, task): Arc[] => [
      { from: 0, to: task + 1, cost: 200 + wage * Math.abs(place - home), uses: [[task, 1]] },
      { from: task + 1, to: tasks.length + 1, cost: wage * Math.abs(place - home) },
      ...tasks.flatMap((next, later): Arc[] => {
        const idle = next.start - start - 40 - Math.abs(next.place - place);
        const cost = wage * (Math.abs(next.place - place) + 0.2 * idle) + 10 * random.float();
        return idle >= 0 && idle < 40 ? [{ from: task + 1, to: later + 1, cost, uses: [[later, 1]] }] : [];
      }),
    ]);
    return { arcs, sense: "<=" as const, copies: Math.ceil((0.7 * size) / depots) };
  });
  return pathMaster({
    linking: tasks.map(() => [">=", 1]),
    subproblems,
    fixed: tasks.map((_, row) => singleton(row, 1, 1000)),
    artificialCost: 0,
  });
}

/** `size` is about the number of subproblems. */
export const DECOMPOSED = { commitment, jobShop, harvest, medians, layered, fleets };
