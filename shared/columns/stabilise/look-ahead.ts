import { difference, moved, scaled } from "../vectors.ts";
import { type Neighbourhood, priceOf } from "./neighbourhood.ts";

const OVER_RELAXATION = 1.5;
/** The forecast's step, for each square root of the best reduced cost: it shrinks as a run converges. */
const FORECAST_STEP = 0.5;
const FORECAST_SWEEPS = 7;
/** Most columns stay at zero, so the sweeps in between pass over those. */
const FULL_SWEEP_EVERY = 2;

/** A guess at the next master's solution, in the units of a neighbourhood. */
export interface Outlook {
  values: Float64Array;
  duals: Float64Array;
  /** How far a row's dual moves for each unit that the row is overfilled. */
  step: number;
}

/**
 * Coordinate descent on a proximal version of the next master: a row that the values overfill or leave
 * short has its dual moved in proportion. So the duals end near where they start, with every known column
 * priced out, and the candidates that end above zero are good as a set.
 */
export function lookAhead(near: Neighbourhood, start: Outlook, sweeps: number): Outlook {
  const descent = new Descent(near, start, OVER_RELAXATION);
  for (let sweep = 0; sweep < sweeps; sweep++) descent.sweep();
  return descent.outlook();
}

/**
 * The method of multipliers, from an outlook that started at `centre`. The centre follows the duals after
 * each sweep, so they travel on toward the next master's true optimum. That tells which candidates the
 * master will use, but such duals swing too much to price at.
 */
export function forecast(near: Neighbourhood, outlook: Outlook, centre: Float64Array): Outlook {
  const step = FORECAST_STEP * Math.sqrt(-near.reducedCosts[0]);
  // The duals stand off their centre by the step times what the rows are overfilled.
  const duals = moved(outlook.duals, difference(outlook.duals, centre), step / outlook.step);
  const descent = new Descent(near, { values: outlook.values, duals, step }, 1);
  const { shifts } = descent;
  const centreShifts = difference(outlook.duals, near.duals);
  descent.sweep();
  for (let sweep = 1; sweep < FORECAST_SWEEPS; sweep++) {
    for (let row = 0; row < shifts.length; row++) {
      const offset = shifts[row] - centreShifts[row];
      centreShifts[row] = shifts[row];
      shifts[row] += offset;
    }
    descent.sweep();
  }
  return descent.outlook();
}

class Descent {
  /** From the master's duals, at which the reduced costs are known. */
  readonly shifts: Float64Array;
  private readonly near: Neighbourhood;
  private readonly values: Float64Array;
  private readonly rowSteps: Float64Array;
  /** How far a column's value moves for each unit of its reduced cost. */
  private readonly columnSteps: Float64Array;
  private readonly step: number;
  private readonly relaxation: number;
  private sweeps = 0;

  constructor(near: Neighbourhood, start: Outlook, relaxation: number) {
    this.shifts = difference(start.duals, near.duals);
    this.near = near;
    this.values = start.values.slice();
    this.rowSteps = scaled(near.mobilities, start.step);
    this.columnSteps = scaled(near.pliancies, 1 / start.step);
    this.step = start.step;
    this.relaxation = relaxation;
  }

  /** Moves each column in turn to where it prices at zero, within its bounds. */
  sweep(): void {
    const { near, values, shifts, rowSteps, columnSteps, relaxation } = this;
    const { offsets, rows, coefs, reducedCosts, uppers } = near;
    const full = this.sweeps++ % FULL_SWEEP_EVERY === 0;
    for (let column = 0; column < values.length; column++) {
      const before = values[column];
      if (before === 0 && !full) continue;
      const wanted = (priceOf(near, column, shifts) - reducedCosts[column]) * columnSteps[column];
      let value = before + relaxation * wanted;
      if (!(value > 0)) {
        if (before === 0) continue;
        value = 0;
      } else if (value > uppers[column]) value = uppers[column];
      values[column] = value;
      const change = value - before;
      for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
        const row = rows[entry];
        shifts[row] -= rowSteps[row] * coefs[entry] * change;
      }
    }
  }

  outlook(): Outlook {
    return { values: this.values, duals: moved(this.near.duals, this.shifts), step: this.step };
  }
}
