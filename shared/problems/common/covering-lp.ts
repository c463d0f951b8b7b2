/**
 * The method of multipliers (Hestenes, "Multiplier and gradient methods", 1969) for covering programs. We
 * take one sweep of coordinate descent for each step of the prices. It stands in for the subgradient
 * ascent that is usual for this bound, and also gives a fractional solution.
 */
import { type Adjacency, sequence } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";

/** Covers the rounding in a bound's sums, relative to their terms. */
const ROUNDING = 1e-12;
/** How far past the plain step of the method of multipliers a price moves. */
const OVER_RELAXATION = 1.5;
/** Until the next pricing, sweeps skip an unused column whose reduced cost is over this share of its cost. */
const PROMISING = 0.3;
/** Columns are shuffled among this many neighbours, which stay in cache. */
const SHUFFLED_RUN = 512;

/** Choose an amount from 0 to 1 of each column, at the least cost, so that each row gets its demand. */
export interface CoveringProgram {
  /** The rows that each column serves. */
  columns: Adjacency;
  costs: Float64Array;
  demands: Float64Array;
  /** Each row's penalty parameter: about how far its price should move when a whole unit is lacking. */
  stiffness: Float64Array;
}

/** A point on the way to the optimum. Any prices that are not negative prove a bound. */
export interface Iterate {
  prices: Float64Array;
  amounts: Float64Array;
}

export interface Pricing extends Iterate {
  /** Each column's cost less its rows' prices. Using the column costs this much over the bound. */
  reduced: Float64Array;
  bound: number;
}

/** Coordinate descent on the augmented Lagrangian, with a step of the prices after each sweep. */
export class CoveringLp {
  private readonly program: CoveringProgram;
  private readonly prices: Float64Array;
  private readonly amounts: Float64Array;
  /** Each row's augmented price: its price, plus its stiffness times what it lacks. */
  private readonly augmented: Float64Array;
  /** One over the stiffness of a column's rows. */
  private readonly steps: Float64Array;
  private readonly active: Int32Array;
  private activeCount: number;

  constructor(program: CoveringProgram, start: Iterate, work: Work) {
    const { columns, costs, demands, stiffness } = program;
    this.program = program;
    this.prices = start.prices.slice();
    this.amounts = start.amounts.slice();
    this.augmented = new Float64Array(demands.length);
    for (let row = 0; row < demands.length; row++) {
      this.augmented[row] = this.prices[row] + stiffness[row] * demands[row];
    }
    this.steps = new Float64Array(costs.length);
    for (let column = 0; column < costs.length; column++) {
      // A column that serves no row gets an infinite step, which takes it to 0.
      this.steps[column] = 1 / sumOver(columns, column, stiffness);
      if (this.amounts[column] > 0) this.supply(column, this.amounts[column]);
    }
    this.active = sequence(costs.length);
    this.activeCount = costs.length;
    work.spend(1500 + 4 * demands.length + 10 * costs.length + 1.5 * columns.targets.length);
  }

  /**
   * Sweeps, fewer times if the work runs out, and then prices every column. With `averaged` it does so at
   * the mean of the sweeps' prices, which is better where they oscillate.
   */
  improve(sweeps: number, work: Work, random: Random, averaged = false): Pricing {
    // In the input's order, the prices of a regular instance swing without settling.
    for (let first = 0; first < this.activeCount; first += SHUFFLED_RUN) {
      random.shuffle(this.active.subarray(first, Math.min(this.activeCount, first + SHUFFLED_RUN)));
    }
    work.spend(6 * this.activeCount);
    const prices = this.prices.slice();
    for (let sweep = 1; sweep <= sweeps && !work.exhausted; sweep++) {
      this.sweep(work);
      this.reprice(work);
      if (!averaged) continue;
      for (let row = 0; row < prices.length; row++) prices[row] += (this.prices[row] - prices[row]) / sweep;
      work.spend(2 * prices.length);
    }
    if (!averaged) prices.set(this.prices);
    const { reduced, bound } = lagrangianBound(this.program, prices, work);
    this.narrow(reduced);
    return { prices, amounts: this.amounts.slice(), reduced, bound };
  }

  /** Multiplies the program's penalty parameters. Smaller ones calm prices that oscillate. */
  scaleStiffness(factor: number): void {
    const { prices, augmented, steps } = this;
    const { stiffness } = this.program;
    for (let row = 0; row < prices.length; row++) {
      stiffness[row] *= factor;
      augmented[row] = prices[row] + factor * (augmented[row] - prices[row]);
    }
    for (let column = 0; column < steps.length; column++) steps[column] /= factor;
  }

  private sweep(work: Work): void {
    const { amounts, augmented, steps, active, activeCount } = this;
    const { columns, costs } = this.program;
    const { offsets, targets } = columns;
    let entries = 0;
    for (let at = 0; at < activeCount; at++) {
      const column = active[at];
      const start = offsets[column];
      const end = offsets[column + 1];
      // Twice the sum of the positive augmented prices, without a branch.
      let credit = 0;
      for (let entry = start; entry < end; entry++)
        credit += augmented[targets[entry]] + Math.abs(augmented[targets[entry]]);
      entries += end - start;
      const amount = amounts[column];
      const wanted = amount + (credit / 2 - costs[column]) * steps[column];
      const next = wanted <= 0 ? 0 : Math.min(wanted, 1);
      if (next === amount) continue;
      amounts[column] = next;
      this.supply(column, next - amount);
      entries += 10 + end - start;
    }
    work.spend(50 + 9 * activeCount + 1.6 * entries);
  }

  private supply(column: number, amount: number): void {
    const { augmented } = this;
    const { columns, stiffness } = this.program;
    const { offsets, targets } = columns;
    const end = offsets[column + 1];
    for (let entry = offsets[column]; entry < end; entry++)
      augmented[targets[entry]] -= amount * stiffness[targets[entry]];
  }

  private reprice(work: Work): void {
    const { prices, augmented } = this;
    for (let row = 0; row < prices.length; row++) {
      const moved = prices[row] + OVER_RELAXATION * (augmented[row] - prices[row]);
      const price = (moved + Math.abs(moved)) / 2;
      augmented[row] += price - prices[row];
      prices[row] = price;
    }
    work.spend(2.5 * prices.length);
  }

  private narrow(reduced: Float64Array): void {
    const { amounts, active } = this;
    const { costs } = this.program;
    let count = 0;
    for (let column = 0; column < costs.length; column++) {
      active[count] = column;
      count += +(amounts[column] > 0) | +(reduced[column] < PROMISING * costs[column]);
    }
    this.activeCount = count;
  }
}

/** The bound that any prices prove, and the reduced costs at them. */
export function lagrangianBound(
  { columns, costs, demands }: Pick<CoveringProgram, "columns" | "costs" | "demands">,
  prices: Float64Array,
  work: Work,
): Pick<Pricing, "reduced" | "bound"> {
  const reduced = new Float64Array(costs.length);
  let paid = 0;
  for (let row = 0; row < prices.length; row++) paid += prices[row] * demands[row];
  let refunded = 0;
  for (let column = 0; column < costs.length; column++) {
    const cost = costs[column] - sumOver(columns, column, prices);
    reduced[column] = cost;
    refunded += (Math.abs(cost) - cost) / 2;
  }
  work.spend(2000 + 2 * prices.length + 9 * costs.length + columns.targets.length);
  const rounding = (paid + refunded) * (ROUNDING + (prices.length + costs.length) * Number.EPSILON);
  return { reduced, bound: paid - refunded - rounding };
}

function sumOver({ offsets, targets }: Adjacency, column: number, values: Float64Array): number {
  let sum = 0;
  const end = offsets[column + 1];
  for (let entry = offsets[column]; entry < end; entry++) sum += values[targets[entry]];
  return sum;
}
