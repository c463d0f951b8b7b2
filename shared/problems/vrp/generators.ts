/** Seeded routing requests, each with the structure of one real trade. They are for tuning and training. */
import type { Random } from "../../support/random.ts";

interface Point {
  x: number;
  y: number;
}
type Generator = (random: Random, size: number) => object;

const SIDE = 1000;
const CENTRE = { x: SIDE / 2, y: SIDE / 2 };

const anywhere = (random: Random): Point => ({ x: random.below(SIDE), y: random.below(SIDE) });
const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const total = (stops: { demand: number }[]): number => stops.reduce((sum, { demand }) => sum + demand, 0);

/** Stops in a few towns, with `rural` of them spread evenly. */
function scatter<Rules>(random: Random, size: number, rural: number, rules: (at: Point) => Rules) {
  const towns = Array.from({ length: random.between(3, 8) }, () => anywhere(random));
  return Array.from({ length: size }, (_, index) => {
    const town = random.pick(towns);
    const near = (value: number) => Math.round(value + 55 * random.normal());
    const at = random.float() < rural ? anywhere(random) : { x: near(town.x), y: near(town.y) };
    return { id: `s${index}`, ...at, ...rules(at) };
  });
}

/** A window of at most `width` that a vehicle from `depot` can meet and still be back by `horizon`. */
function windowAt(random: Random, at: Point, depot: Point, horizon: number, width: number, service: number) {
  const out = Math.ceil(apart(at, depot));
  const middle = random.between(out, Math.max(out, horizon - out - service));
  return [[Math.max(0, middle - Math.round(width / 2)), middle + Math.round(width / 2)]];
}

function body(depots: Point[], stops: object[], vehicles: object[], more: object = {}) {
  return {
    points: [...depots.map((at, index) => ({ id: `d${index}`, ...at })), ...stops],
    vehicles,
    ...more,
  };
}

/** Loads alone, and as many vehicles as are wanted, each with room for about `perRoute` stops. */
function loads(rural: number, perRoute: [number, number], demand: (random: Random) => number): Generator {
  return (random, size) => {
    const stops = scatter(random, size, rural, () => ({ demand: demand(random) }));
    const capacity = Math.max(100, Math.ceil((total(stops) / size) * random.between(...perRoute)));
    const depot = random.pick([CENTRE, { x: 0, y: 0 }, anywhere(random)]);
    return body([depot], stops, [{ start: "d0", count: size, capacity }]);
  };
}

/** Windows on most stops, over a day of `horizon`. */
function booked(rural: number, horizon: number, widths: [number, number], capacity: number): Generator {
  return (random, size) => {
    const bookedShare = random.pick([0.5, 0.75, 1]);
    const width = random.between(...widths);
    const stops = scatter(random, size, rural, (at) => ({
      demand: random.between(1, 30),
      service: 100,
      ...(random.float() < bookedShare && { windows: windowAt(random, at, CENTRE, horizon, width, 100) }),
    }));
    return body([CENTRE], stops, [
      { start: "d0", count: Math.ceil(size / 3), capacity, shift: [0, horizon] },
    ]);
  };
}

/** Delivery slots in a city, with one-way road times between districts, and few vans to spare. */
const groceries: Generator = (random, size) => {
  const stops = scatter(random, size, 0.15, () => {
    const from = 1200 * random.between(1, 7);
    return {
      demand: random.between(3, 20),
      service: 250,
      windows: [[from, from + 1200 * random.pick([1, 1, 2, 5])]],
    };
  });
  const places = [{ id: "d0", ...anywhere(random) }, ...stops];
  const access = places.map(() => [random.below(40), random.below(40)]);
  const matrix = places.map((from, row) =>
    places.map((to, column) => {
      const road = 2.5 * apart(from, to) ** 0.85 * (1 + 0.15 * random.float());
      return row === column ? 0 : Math.round(road + access[row][0] + access[column][1]);
    }),
  );
  const vehicles = [
    { start: "d0", count: Math.ceil(total(stops) / 130) + 1, capacity: 160, shift: [0, 14_000] },
  ];
  return { matrix, nodes: places.map(({ x: _x, y: _y, ...rules }) => rules), vehicles };
};

/** Vehicles of several sizes. An owned fleet has few of each, and a hired one as many as are wanted. */
function mixed(owned: boolean): Generator {
  return (random, size) => {
    const stops = scatter(random, size, 0.5, () => ({ demand: random.between(1, 100) }));
    const sizes = random.between(3, 5);
    const smallest = random.between(110, 400);
    const growth = 1.2 + 0.5 * random.float();
    const vehicles = Array.from({ length: sizes }, (_, rank) => ({
      start: "d0",
      capacity: Math.round(smallest * growth ** rank),
      count: owned ? Math.ceil((1.1 * total(stops)) / sizes / (smallest * growth ** rank)) : size,
      fixedCost: Math.round(300 * growth ** (1.2 * rank)),
      costPerDistance: Math.round(100 * growth ** (rank * random.float())) / 100,
    }));
    return body([anywhere(random)], stops, vehicles);
  };
}

/** Several depots with a few vehicles each, wide windows, and a longest working day. */
const depots: Generator = (random, size) => {
  const sites = Array.from({ length: random.between(3, 6) }, () => ({
    x: random.between(250, 750),
    y: random.between(250, 750),
  }));
  const stops = scatter(random, size, 0.4, () => {
    const from = random.between(400, 2400);
    const windows = [[from, from + random.between(500, 1500)]];
    return { demand: random.between(1, 25), service: random.between(5, 120), windows };
  });
  const count = Math.ceil(size / 9 / sites.length) + 1;
  const vehicles = sites.map((_, at) => ({
    start: `d${at}`,
    count,
    capacity: 200,
    maxDuration: 2300,
    shift: [0, 5000],
  }));
  return body(sites, stops, vehicles);
};

/** Engineers who start at home, with skills, a morning or an afternoon slot, and work shared evenly. */
const engineers: Generator = (random, size) => {
  const trades = ["gas", "power", "water"];
  const homes = Array.from({ length: Math.min(200, Math.ceil(size / 7) + 1) }, () => anywhere(random));
  const stops = scatter(random, size, 0.5, () => ({
    service: random.between(150, 450),
    skills: [random.pick(trades)],
    windows: random.pick([
      [[0, 2200]],
      [[2200, 4400]],
      [
        [300, 1200],
        [3000, 4000],
      ],
    ]),
  }));
  const vehicles = homes.map((_, at) => ({
    start: `d${at}`,
    count: Math.ceil(size / 7 / homes.length),
    shift: [0, 5000],
    skills: trades.filter((_, trade) => trade !== at % 4),
  }));
  return body(homes, stops, vehicles, { balance: 1 });
};

/** Couriers who do not come back, limited by weight, volume and the number of drops. */
const couriers: Generator = (random, size) => {
  const stops = scatter(random, size, 0.3, () => ({ demand: [random.between(1, 20), random.between(1, 9)] }));
  const courier = { start: "d0", end: null, count: size, capacity: [150, 70], maxStops: 16, fixedCost: 200 };
  return body([CENTRE], stops, [courier]);
};

/** Sales visits, each worth a prize, and more of them than the shifts can hold. */
const visits: Generator = (random, size) => {
  const stops = scatter(random, size, 0.6, () => ({ service: 60, prize: random.between(10, 150) }));
  return body([CENTRE], stops, [{ start: "d0", count: Math.ceil(size / 40), shift: [0, 3000] }]);
};

export const GENERATORS: Record<string, Generator> = {
  parcels: loads(0.3, [15, 25], (random) => random.between(5, 10)),
  pallets: loads(1, [3, 6], (random) => random.between(1, 100)),
  wholesale: loads(0.4, [6, 14], (random) =>
    random.float() < 0.8 ? random.between(1, 10) : random.between(50, 100),
  ),
  drinks: loads(0, [7, 14], (random) => random.between(50, 100)),
  appointments: booked(0.7, 2800, [150, 900], 200),
  rounds: booked(0.6, 11_000, [900, 3500], 1000),
  groceries,
  "owned-fleet": mixed(true),
  "hired-fleet": mixed(false),
  depots,
  engineers,
  couriers,
  visits,
};
