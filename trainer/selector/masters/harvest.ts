import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import type { Random } from "../../../shared/support/random.ts";
import { type Arc, pathMaster, type Row, range, uniform } from "./paths.ts";

/** Harvest planning, a maximisation with its profits negated. Fixed variables tie each year's yield to the next. */
export function harvest(random: Random, size: number): ColumnProblem {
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
  const linking: Row[] = [
    ...range(years, (): Row => ["=", 0]),
    ...range(years, (): Row => ["<=", 5 * size]),
    ...range(years, (): Row => [">=", 0]),
  ];
  const yields = range(years, (year) => ({
    cost: 0,
    rows: [year, 2 * years + year, 2 * years + ((year + 1) % years)],
    coefs: [-1, 1, -0.95],
  }));
  return pathMaster({ linking, subproblems, fixed: yields, artificialCost: 1e4 });
}
