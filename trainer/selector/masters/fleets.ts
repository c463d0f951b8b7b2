import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import type { Random } from "../../../shared/support/random.ts";
import { type Arc, pathMaster, range, singleton, uniform } from "./paths.ts";

/** Vehicles of several depots chain timed tasks, which must be covered. Each depot's row holds its whole fleet. */
export function fleets(random: Random, size: number): ColumnProblem {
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
