import { NO_SUBPROBLEM, type Subproblems, totalOf } from "./convexity.ts";
import type { ScaledMaster } from "./scaled-master.ts";

/**
 * A scaled master, sorted for coordinate descent. A convexity row is kept exactly, by moving weight within its
 * subproblem. Slacks, and with subproblems also the variables that touch one row alone, become limits on that
 * row's dual: they then follow every move at once, where as columns they would lag a sweep behind.
 */
export interface ProximalProblem {
  scaled: ScaledMaster;
  /** The columns that move alone. */
  singles: Int32Array;
  /** For each of those, by column, one over how fast its reduced cost rises with its value at a step of 1. */
  inverseCurvatures: Float64Array;
  /** The subproblems whose rows are kept exactly. */
  simplices: Simplex[];
  /** A feasible start: each simplex holds its total. */
  values: Float64Array;
  /** Each row's share of the step; 0 for a row that is kept exactly. */
  rowScales: Float64Array;
  /** What the singles and simplices should put in each row while its dual is below `levels`. */
  targets: Float64Array;
  /** Limits on each dual, as shifts from the request's. */
  floors: Float64Array;
  ceilings: Float64Array;
  /** A dual rests at this shift while a bounded variable takes up the row's shortfall, of at most `widths`. */
  levels: Float64Array;
  widths: Float64Array;
}

export interface Simplex {
  row: number;
  /** With its slack last, if it has one. */
  columns: number[];
  total: number;
}

export function proximalProblem(scaled: ScaledMaster, subproblems: Subproblems | null): ProximalProblem {
  const { offsets, rows, coefs } = scaled;
  const problem: ProximalProblem = {
    scaled,
    singles: new Int32Array(0),
    inverseCurvatures: new Float64Array(scaled.costs.length),
    simplices: subproblems ? simplicesOf(scaled, subproblems) : [],
    values: scaled.values.slice(),
    rowScales: scaled.rowScales.slice(),
    ...slackLimits(scaled),
  };
  const placed = new Uint8Array(scaled.costs.length);
  for (const simplex of problem.simplices) {
    problem.rowScales[simplex.row] = 0;
    for (const column of simplex.columns) placed[column] = 1;
    fill(simplex, problem);
  }
  const singles: number[] = [];
  for (let column = 0; column < placed.length; column++) {
    if (
      placed[column] ||
      column >= scaled.origins.length ||
      (subproblems && column >= scaled.candidateCount && absorb(problem, column))
    )
      continue;
    singles.push(column);
    let curvature = 0;
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      curvature += coefs[entry] * coefs[entry] * problem.rowScales[rows[entry]];
    }
    problem.inverseCurvatures[column] = 1 / (curvature || 1);
  }
  problem.singles = new Int32Array(singles);
  return problem;
}

function slackLimits({ duals, sides: { lower, upper } }: ScaledMaster) {
  const [targets, floors, ceilings, levels, widths] = [0, 0, 0, 0, 0].map(
    () => new Float64Array(duals.length),
  );
  for (let row = 0; row < duals.length; row++) {
    const hasLower = lower[row] > -Infinity;
    const hasUpper = upper[row] < Infinity;
    targets[row] = hasUpper ? upper[row] : hasLower ? lower[row] : 0;
    floors[row] = hasUpper ? -Infinity : -duals[row];
    ceilings[row] = hasLower ? Infinity : -duals[row];
    levels[row] = -duals[row];
    widths[row] = hasLower && hasUpper ? upper[row] - lower[row] : 0;
  }
  return { targets, floors, ceilings, levels, widths };
}

/** Turns a column with one entry into a limit on its row's dual, if the row has room for it. */
function absorb(problem: ProximalProblem, column: number): boolean {
  const { offsets, rows, coefs, reducedCosts, lowers, uppers } = problem.scaled;
  if (offsets[column + 1] - offsets[column] !== 1 || lowers[column] === -Infinity) return false;
  const row = rows[offsets[column]];
  const coef = coefs[offsets[column]];
  const level = reducedCosts[column] / coef;
  const width = Math.abs(coef) * (uppers[column] - lowers[column]);
  if (width < Infinity) {
    if (problem.widths[row] > 0) return false;
    problem.levels[row] = level;
    problem.widths[row] = width;
  } else if (coef > 0) problem.ceilings[row] = Math.min(problem.ceilings[row], level);
  else problem.floors[row] = Math.max(problem.floors[row], level);
  problem.targets[row] -= coef * (coef < 0 && width < Infinity ? uppers[column] : lowers[column]);
  problem.values[column] = 0;
  return true;
}

/** A convexity row that another kind of column also touches stays an ordinary row. */
function simplicesOf(scaled: ScaledMaster, { rows, ofRow, ofCandidate, ofMaster }: Subproblems): Simplex[] {
  const { offsets, origins, sides } = scaled;
  const simplices = Array.from(rows, (row): Simplex => ({ row, columns: [], total: totalOf(sides, row) }));
  const coupled = new Set<number>();
  for (let column = 0; column < origins.length; column++) {
    const owner = (column < scaled.candidateCount ? ofCandidate : ofMaster)[origins[column]];
    if (owner >= 0) simplices[owner].columns.push(column);
    else if (owner !== NO_SUBPROBLEM) {
      for (let entry = offsets[column]; entry < offsets[column + 1]; entry++)
        coupled.add(ofRow[scaled.rows[entry]]);
    }
  }
  for (let slack = origins.length; slack < scaled.costs.length; slack++)
    simplices[ofRow[scaled.rows[offsets[slack]]]].columns.push(slack);
  return simplices.filter(({ total, columns }, at) => total > 0 && columns.length > 0 && !coupled.has(at));
}

/** Brings a simplex's values within their bounds and to its total, which rounding or a new node may have upset. */
function fill(
  { columns, total }: Simplex,
  { values, scaled: { lowers, uppers, origins } }: ProximalProblem,
): void {
  let missing = total;
  for (const column of columns) {
    values[column] = Math.max(lowers[column], Math.min(uppers[column], values[column]));
    missing -= values[column];
  }
  // The slack and the columns in use come first, so that no other gets a trace of weight.
  for (const anyColumn of [false, true]) {
    for (let member = columns.length - 1; member >= 0 && missing !== 0; member--) {
      const column = columns[member];
      if (!anyColumn && values[column] === 0 && column < origins.length) continue;
      const change = Math.max(
        lowers[column] - values[column],
        Math.min(uppers[column] - values[column], missing),
      );
      values[column] += change;
      missing -= change;
    }
  }
}
