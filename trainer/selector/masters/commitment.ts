import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import type { Random } from "../../../shared/support/random.ts";
import { type Arc, pathMaster, type Row, range, singleton, uniform } from "./paths.ts";

/** Unit commitment: each plant runs in spells at one of three outputs. Demand is met exactly, with limited imports. */
export function commitment(random: Random, size: number): ColumnProblem {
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
  const linking: Row[] = range(hours, (hour) => [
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
