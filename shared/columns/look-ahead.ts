import { type Neighbourhood, priceOf } from "./neighbourhood.ts";

/** How far a row's dual moves for each unit that the row is overfilled. */
const STEP = 0.55;
const OVER_RELAXATION = 1.5;
/** A column at zero that prices out by this much is looked at only now and then. */
const FAR = 0.05;
const FULL_SWEEP_EVERY = 4;

/** A guess at the next master's solution, in the units of a neighbourhood. */
export interface Outlook {
  values: Float64Array;
  duals: Float64Array;
}

/**
 * Coordinate descent on a proximal version of the next master: a row that the values overfill or leave
 * short has its dual moved in proportion. So the duals end near where they start, with every known column
 * priced out, and the candidates that end above zero are good as a set.
 */
export function lookAhead(near: Neighbourhood, start: Outlook, sweeps: number): Outlook {
  const { offsets, rows, coefs, reducedCosts, uppers } = near;
  const values = start.values.slice();
  const shifts = start.duals.map((dual, row) => dual - near.duals[row]);
  // The dual of a row that many columns share must move slowly, or it drowns out all the others.
  const steps = near.loads.map((load) => STEP / (load * Math.sqrt(load)));
  const curvatures = new Float64Array(values.length);
  for (let column = 0; column < values.length; column++) {
    let curvature = 0;
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      curvature += coefs[entry] * coefs[entry] * steps[rows[entry]];
    }
    curvatures[column] = curvature || 1;
  }

  const resting = new Uint8Array(values.length);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    if (sweep % FULL_SWEEP_EVERY === 0) resting.fill(0);
    for (let column = 0; column < values.length; column++) {
      if (resting[column]) continue;
      const wanted = (priceOf(near, column, shifts) - reducedCosts[column]) / curvatures[column];
      const value = Math.min(uppers[column], Math.max(0, values[column] + OVER_RELAXATION * wanted));
      const change = value - values[column];
      if (value === 0 && wanted < -FAR) resting[column] = 1;
      if (change === 0) continue;
      values[column] = value;
      for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
        const row = rows[entry];
        shifts[row] -= steps[row] * coefs[entry] * change;
      }
    }
  }
  return { values, duals: shifts.map((shift, row) => near.duals[row] + shift) };
}
