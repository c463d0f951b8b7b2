/**
 * Cutting stock: Gilmore and Gomory, "A Linear Programming Approach to the Cutting-Stock Problem", 1961. A row is
 * an item type and a column a pattern. Ours holds no more of an item than its demand, which tightens the bound.
 * Before the LP is solved, the bound is Farley's: "A Note on Bounding a Class of Linear Programming Problems,
 * Including Cutting Stock Problems", 1990.
 */
import { type Column, reducedCost } from "../../column.ts";
import type { PlanProblem } from "../../plan.ts";
import { Knapsack } from "../knapsack.ts";
import { firstFitDecreasing } from "./first-fit.ts";
import type { CuttingInstance } from "./instance.ts";

export interface Pattern extends Column {
  coefs: number[];
}

const TOLERANCE = 3e-7;

export function cuttingProblem(instance: CuttingInstance): PlanProblem<Pattern> {
  const { capacity, items } = instance;
  const knapsack = new Knapsack(
    items.map(({ width, demand }) => ({ weight: width, copies: demand })),
    capacity,
  );
  const patternsAbove = (duals: ArrayLike<number>, worth: number, room?: number[]): Pattern[] =>
    knapsack
      .packingsAbove(duals, worth, room)
      .map(({ goods, counts }) => ({ cost: 1, rows: goods, coefs: counts }));
  return {
    rhs: items.map((item) => item.demand),
    senses: items.map(() => ">="),
    tolerance: TOLERANCE,
    wholeCosts: true,
    initialColumns: items.map(({ width, demand }, row) => ({
      cost: 1,
      rows: [row],
      coefs: [Math.min(demand, Math.floor(capacity / width))],
    })),
    price: (duals) => patternsAbove(duals, 1 + TOLERANCE),
    priceWithin: (duals, room) => patternsAbove(duals, 1 + TOLERANCE, room),
    complete: (room) => firstFitDecreasing(instance, room),
    lowerBound(duals) {
      const least = patternsAbove(duals, 1).reduce(
        (best, pattern) => Math.min(best, reducedCost(pattern, duals)),
        0,
      );
      return items.reduce((sum, { demand }, row) => sum + demand * Math.max(0, duals[row]), 0) / (1 - least);
    },
    features: ({ rows, coefs }) => [
      1 - rows.reduce((used, row, at) => used + coefs[at] * items[row].width, 0) / capacity,
    ],
  };
}

/** The material that is ordered, in rolls, or the pieces of which no two share a roll. */
export function leastRolls({ capacity, items }: CuttingInstance): number {
  const material = items.reduce((sum, { width, demand }) => sum + width * demand, 0);
  const wide = items.reduce((sum, { width, demand }) => sum + (2 * width > capacity ? demand : 0), 0);
  return Math.max(material / capacity, wide);
}
