/**
 * Dual prices for set partitioning, by iterative scaling: Bregman (1967), "The relaxation method of finding the
 * common point of convex sets and its application to the solution of problems in convex programming". A column
 * weighs exp(-reduced cost / temperature), and each stop's price in turn makes its columns weigh 1 together.
 * Pools are full of near twins, on which subgradient steps zigzag; this has no step size.
 */
import type { Work } from "../../../../support/work.ts";
import type { Instance } from "../../model/instance.ts";
import type { Parameters } from "../../parameters.ts";
import type { Column } from "./route-pool.ts";

const SCALING_NS = 4;
const LISTING_NS = 12;
const COLUMN_NS = 40;
/** Weights stay within this power of e. A lighter column is left out until the temperature next changes. */
const LIGHTEST = 12;
const HEAVIEST = 30;

/** Sets every column's reduced cost. `plan` holds the columns of the best plan, and `scale` is a typical leg's cost. */
export function priceColumns(
  instance: Instance,
  columns: Column[],
  plan: Set<Column>,
  scale: number,
  parameters: Parameters,
  work: Work,
): void {
  const { size, kinds } = instance;
  const { pricingHeats, pricingSweeps, firstPricingHeat, lastPricingHeat } = parameters;
  // The rows are the stops, and then the kinds of vehicle, whose prices are at most 0.
  const prices = new Float64Array(size + kinds.length);
  for (const { stops, cost } of plan) for (const stop of stops) prices[stop] = cost / stops.length;
  const weights = new Float64Array(columns.length);
  for (let level = 0; level < pricingHeats && !work.exhausted; level++) {
    const cooled = level / Math.max(1, pricingHeats - 1);
    const temperature = scale * firstPricingHeat * (lastPricingHeat / firstPricingHeat) ** cooled;
    const rows = Array.from(prices, (): number[] => []);
    let entries = 0;
    reduce(columns, prices, size, work);
    columns.forEach((column, at) => {
      const exponent = -column.reducedCost / temperature;
      if (exponent < -LIGHTEST && !plan.has(column)) return;
      weights[at] = Math.exp(Math.max(-HEAVIEST, Math.min(HEAVIEST, exponent)));
      for (const stop of column.stops) rows[stop].push(at);
      if (column.kind) rows[size + column.kind.index].push(at);
      entries += column.stops.length + 1;
    });
    work.spend(LISTING_NS * entries);
    for (let sweep = 0; sweep < pricingSweeps && !work.exhausted; sweep++) {
      for (let row = 0; row < rows.length; row++) {
        const side = row < size ? 1 : kinds[row - size].count;
        const most = row < size ? Infinity : Math.exp(-prices[row] / temperature);
        prices[row] += temperature * Math.log(scaleRow(rows[row], weights, side, most));
      }
      work.spend(SCALING_NS * entries + COLUMN_NS * rows.length);
    }
  }
  reduce(columns, prices, size, work);
}

/** Scales a row's weights to add up to `side`, but by no more than `most`. Returns the factor. */
function scaleRow(row: number[], weights: Float64Array, side: number, most: number): number {
  let sum = 0;
  for (let at = 0; at < row.length; at++) sum += weights[row[at]];
  if (!(sum > 1e-200)) return 1;
  const factor = Math.min(most, side / sum);
  for (let at = 0; at < row.length; at++) weights[row[at]] *= factor;
  return factor;
}

function reduce(columns: Column[], prices: Float64Array, size: number, work: Work): void {
  let entries = 0;
  for (const column of columns) {
    const { stops, kind } = column;
    let reduced = kind ? column.cost - prices[size + kind.index] : column.cost;
    for (let at = 0; at < stops.length; at++) reduced -= prices[stops[at]];
    column.reducedCost = reduced;
    entries += stops.length;
  }
  work.spend((SCALING_NS / 2) * entries + COLUMN_NS * columns.length);
}
