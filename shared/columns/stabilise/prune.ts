import type { ProximalProblem } from "./proximal-problem.ts";

/** How many of the subproblems' columns a basic solution would use: one each, and one for each dual that rests at no limit. */
export function basisSize(problem: ProximalProblem, duals: Float64Array): number {
  const { rowScales, floors, ceilings, levels, widths, scaled } = problem;
  let size = problem.simplices.length;
  for (let row = 0; row < duals.length; row++) {
    const shift = duals[row] - scaled.duals[row];
    const noise = 1e-9 * (Math.abs(duals[row]) + Math.abs(scaled.duals[row]));
    const rests =
      shift <= floors[row] + noise ||
      shift >= ceilings[row] - noise ||
      (widths[row] > 0 && Math.abs(shift - levels[row]) <= noise);
    if (rowScales[row] > 0 && !rests) size++;
  }
  return size;
}

/**
 * Takes the smallest weights away until about `most` columns have one, and spreads them over their subproblems' other
 * columns. A descent that stops early leaves a trace of weight on ever more columns, which could then never be dropped.
 */
export function pruneWeights(
  { simplices, values, scaled: { lowers, uppers } }: ProximalProblem,
  most: number,
): void {
  const shares: number[] = [];
  for (const { columns, total } of simplices)
    for (const column of columns) if (values[column] > 0) shares.push(values[column] / total);
  if (shares.length <= most) return;
  const least = new Float64Array(shares).sort()[shares.length - Math.ceil(most)];
  for (const { columns, total } of simplices) {
    if (columns.some((column) => lowers[column] > 0 || (values[column] > 0 && uppers[column] < total)))
      continue;
    const kept = columns.reduce(
      (sum, column) => sum + (values[column] >= least * total ? values[column] : 0),
      0,
    );
    if (kept === 0) continue;
    for (const column of columns)
      values[column] = values[column] >= least * total ? (values[column] * total) / kept : 0;
  }
}
