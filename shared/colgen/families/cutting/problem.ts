import type { Column, ColumnProblem } from "../../column.ts";
import { Knapsack } from "../knapsack.ts";
import type { CuttingInstance } from "./instance.ts";

export interface Pattern extends Column {
  coefs: number[];
}

const TOLERANCE = 3e-7;

/** Gilmore and Gomory's model: a row an item, and no pattern holds more of an item than its demand. */
export function cuttingProblem({ capacity, items }: CuttingInstance): ColumnProblem<Pattern> {
  const knapsack = new Knapsack(
    items.map(({ width, demand }) => ({ weight: width, copies: demand })),
    capacity,
  );
  return {
    rhs: items.map((item) => item.demand),
    senses: items.map(() => ">="),
    tolerance: TOLERANCE,
    initialColumns: items.map(({ width, demand }, row) => ({
      cost: 1,
      rows: [row],
      coefs: [Math.min(demand, Math.floor(capacity / width))],
    })),
    price: (duals) =>
      knapsack
        .packingsAbove(duals, 1 + TOLERANCE)
        .map(({ goods, counts }) => ({ cost: 1, rows: goods, coefs: counts })),
    features: ({ rows, coefs }) => [
      1 - rows.reduce((used, row, at) => used + coefs[at] * items[row].width, 0) / capacity,
    ],
  };
}
