import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import type { Random } from "../../../shared/support/random.ts";
import { type Arc, pathMaster, range, uniform } from "./paths.ts";

/** Jobs pass through machines in order, with a price on finishing late. A row is one machine in one period. */
export function jobShop(random: Random, size: number): ColumnProblem {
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
