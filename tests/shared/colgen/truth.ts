import { expect } from "vitest";
import { loadHighs } from "../../../node/highs.ts";

export const priceOf = ({ cost, rows, coefs }, duals) =>
  rows.reduce((left, row, at) => left - (coefs?.[at] ?? 1) * duals[row], cost);

const keyOf = ({ cost, rows, coefs }) =>
  `${cost.toFixed(3)}:${rows.flatMap((row, at) => Array(coefs?.[at] ?? 1).fill(row)).sort()}`;

/** The pool holds only real, improving columns, and is empty only if `everyColumn` has none. */
export function expectExactPool(problem, everyColumn, duals) {
  const pool = problem.price(duals);
  const known = new Set(everyColumn.map(keyOf));
  for (const column of pool) {
    expect(known).toContain(keyOf(column));
    expect(priceOf(column, duals)).toBeLessThan(0);
  }
  expect(pool.length > 0).toBe(everyColumn.some((column) => priceOf(column, duals) < -problem.tolerance));
  return pool;
}

export const leastPrice = (columns, duals) =>
  columns.reduce((least, column) => Math.min(least, priceOf(column, duals)), 0);

/** Solves over the listed columns through HiGHS's text interface, which the product does not use. */
export async function solveListed({ rhs, senses }, columns, { integer = false } = {}) {
  const terms = rhs.map(() => new Map());
  columns.forEach(({ rows, coefs }, column) => {
    for (const [at, row] of rows.entries())
      terms[row].set(column, (terms[row].get(column) ?? 0) + (coefs?.[at] ?? 1));
  });
  const sum = (entries) =>
    entries.map(([column, coef]) => `${coef < 0 ? "-" : "+"} ${Math.abs(coef)} x${column}`).join("\n");
  const text = [
    `Minimize\n${sum(columns.map(({ cost }, column) => [column, cost]))}`,
    "Subject To",
    ...rhs.map((value, row) => `r${row}: ${sum([...terms[row]]) || "0 x0"} ${senses[row]} ${value}`),
    ...(integer ? ["General", ...columns.map((_, column) => `x${column}`)] : []),
    "End",
  ].join("\n");
  const result = (await loadHighs()).solve(text, { output_flag: false, mip_rel_gap: 0 });
  return result.Status === "Optimal" ? result.ObjectiveValue : Infinity;
}

export const addAll = async ({ candidates }) => ({ selected: [...candidates.keys()] });
