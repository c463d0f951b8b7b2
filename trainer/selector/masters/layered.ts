import type { ColumnProblem } from "../../../shared/colgen/column.ts";
import type { Random } from "../../../shared/support/random.ts";
import { type Arc, pathMaster, range, singleton, uniform } from "./paths.ts";

/** Random layered graphs on random rows, with coefficients of either sign and capacity that can be bought. */
export function layered(random: Random, size: number): ColumnProblem {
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
