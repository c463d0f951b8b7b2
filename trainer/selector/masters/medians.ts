import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import type { Random } from "../../../shared/support/random.ts";
import { type Arc, pathMaster, type Row, range, singleton } from "./paths.ts";

/** The p-median problem with a limit on each site's customers. A site need not open, so its row is "<=". */
export function medians(random: Random, size: number): ColumnProblem {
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
  const linking: Row[] = [
    ...points.map((): Row => ["=", 1]),
    ["<=", Math.ceil((1.2 * points.length) / most)],
  ];
  return pathMaster({
    linking,
    subproblems,
    fixed: points.map((_, row) => singleton(row, 1, 300)),
    artificialCost: 0,
  });
}
