/** Dantzig-Wolfe masters with one convexity row for each subproblem. No shipped model is trained on these kinds. */
import type { ColumnProblem } from "../../shared/colgen/column.ts";
import type { Family } from "../../shared/colgen/families/index.ts";
import { Random } from "../../shared/support/random.ts";
import {
  type Arc,
  pathMaster,
  type Row,
  range,
  singleton,
  uniform,
} from "../../trainer/selector/masters/paths.ts";

/** Commodities cross a layered network. With `buys`, a link's capacity is paid for through a variable of its own. */
function network(random: Random, commodities: number, buys: boolean): ColumnProblem {
  const [width, depth] = buys ? [8, 12] : [10, 16];
  const links = range(depth).flatMap((layer) =>
    range(width).flatMap((tail) =>
      [-2, -1, 0, 1, 2].map((turn) => ({
        layer,
        tail,
        head: (tail + turn + width) % width,
        cost: uniform(random, 1, 10),
      })),
    ),
  );
  let volume = 0;
  const subproblems = range(commodities, () => {
    const amount = uniform(random, 0.5, 9);
    const first = random.between(0, depth - 6);
    const last = random.between(first + 5, depth);
    const [origin, destination] = [random.below(width), random.below(width)];
    const node = (layer: number, place: number) =>
      layer === first ? 0 : (layer - first) * width + (layer === last ? 0 : place);
    volume += amount;
    const arcs = links.flatMap(({ layer, tail, head, cost }, row): Arc[] => {
      const outside =
        layer < first ||
        layer >= last ||
        (layer === first && tail !== origin) ||
        (layer === last - 1 && head !== destination);
      return outside
        ? []
        : [
            {
              from: node(layer, tail),
              to: node(layer + 1, head),
              cost: cost * amount,
              uses: [[row, amount]],
            },
          ];
    });
    return { arcs };
  });
  const capacities = links.map(() => (uniform(random, 0.5, 1.5) * volume * (buys ? 2 : 0.9)) / (5 * width));
  const fixed = buys
    ? capacities.map((capacity, row) => singleton(row, -capacity, uniform(random, 2, 8) * capacity, 1))
    : [];
  return pathMaster({
    linking: capacities.map((capacity) => ["<=", buys ? 0 : capacity]),
    subproblems,
    fixed,
    artificialCost: 3000,
  });
}

/** Items share one machine, with set-up times and overtime. An arc makes the demand of up to eight periods at once. */
function lotSizing(random: Random, items: number): ColumnProblem {
  const periods = 60;
  let capacity = 0;
  const subproblems = range(items, () => {
    const demands = range(periods, (period) => uniform(random, 0, period < 3 ? 70 : 180));
    const [holding, setUpCost, setUpTime, rate] = [
      uniform(random, 1, 5),
      uniform(random, 200, 1000),
      uniform(random, 10, 50),
      uniform(random, 0.5, 1.5),
    ];
    capacity += 88 * rate + 0.4 * setUpTime;
    const arcs: Arc[] = [];
    for (let from = 0; from < periods; from++) {
      let [cost, time] = [setUpCost, setUpTime];
      for (let period = from; period < Math.min(periods, from + 8); period++) {
        cost += holding * demands[period] * (period - from);
        time += rate * demands[period];
        arcs.push({ from, to: period + 1, cost, uses: [[from, time]] });
      }
    }
    return { arcs };
  });
  const fixed = range(periods, (row) => singleton(row, -1, 200));
  return pathMaster({
    linking: range(periods, (): Row => ["<=", capacity]),
    subproblems,
    fixed,
    artificialCost: 1e6,
  });
}

/** Nurses alternate stints on one shift with rests. A shift with too few or too many has a price. */
function rosters(random: Random, nurses: number): ColumnProblem {
  const [days, shifts] = [56, 4];
  const node = (day: number, works: boolean) => 1 + 2 * Math.min(day, days) + Number(works && day < days);
  const subproblems = range(nurses, () => {
    const dislikes = range(days * shifts, () => random.pick([0, 0, 0, 1, 3, 10]));
    const arcs: Arc[] = [false, true].map((works) => ({ from: 0, to: node(0, works), cost: 0 }));
    for (let day = 0; day < days; day++) {
      for (let rest = 2; rest <= 4; rest++)
        arcs.push({ from: node(day, false), to: node(day + rest, true), cost: 2 * (rest - 2) });
      for (let stint = 2; stint <= 5; stint++) {
        for (let shift = 0; shift < shifts; shift++) {
          const uses = range(Math.min(stint, days - day), (at): [number, number] => [
            (day + at) * shifts + shift,
            1,
          ]);
          const cost = uses.reduce((sum, [row]) => sum + dislikes[row], Math.abs(stint - 4));
          arcs.push({ from: node(day, true), to: node(day + stint, false), cost, uses });
        }
      }
    }
    return { arcs };
  });
  const linking = range(
    days * shifts,
    (): Row => ["=", Math.max(1, Math.round((0.62 * nurses * uniform(random, 0.6, 1.4)) / shifts))],
  );
  const fixed = linking.flatMap((_, row) => [singleton(row, 1, 100), singleton(row, -1, 10)]);
  return pathMaster({ linking, subproblems, fixed, artificialCost: 1e4 });
}

function familyOf(make: (random: Random, size: number) => ColumnProblem): Family {
  return {
    generate: (size, seed) => make(new Random(seed), size),
    paper: { blocks: 1, shortlistBlocks: 1, smallPool: Infinity, extraShare: 1 },
    removal: { above: 5, downTo: 3 },
    baseline: { blocks: Infinity, smoothing: 0.5, centre: "best" },
  };
}

/** `size` counts subproblems. */
export const DECOMPOSED_FAMILIES = {
  flow: familyOf((random, size) => network(random, size, false)),
  design: familyOf((random, size) => network(random, size, true)),
  lotSizing: familyOf(lotSizing),
  rosters: familyOf(rosters),
};
