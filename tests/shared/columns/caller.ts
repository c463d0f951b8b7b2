import { expect } from "vitest";
import { loadHighs } from "../../../node/highs.ts";
import { Master } from "../../../shared/colgen/master.ts";
import { Random } from "../../../shared/support/random.ts";

const highs = await loadHighs();
const TOLERANCE = 1e-6;
const list = (count, make) => Array.from({ length: count }, (_, at) => make(at));

const priceOf = ({ cost, rows, coefs }, duals) =>
  rows.reduce((rest, row, at) => rest - coefs[at] * duals[row], cost);

/** A master with every kind of row and fixed variable, whose subproblems' columns are few enough to list. */
export function randomMaster(seed) {
  const random = new Random(seed);
  const linking = random.between(2, 9);
  const convexity = list(random.between(1, 6), (at) => linking + at);
  const entries = (count) => {
    const rows = random.shuffle(list(linking, (row) => row)).slice(0, count);
    return { rows, coefs: rows.map(() => random.pick([1, 1, 2, -1, 0.3, 7])) };
  };
  const subproblems = convexity.map((row) =>
    list(25, () => {
      const { rows, coefs } = entries(random.between(1, 4));
      return { cost: 30 * random.float() - 8, rows: [...rows, row], coefs: [...coefs, 1] };
    }),
  );
  const senses = [
    ...list(linking, () => random.pick(["=", "<=", ">=", "range"])),
    ...convexity.map(() => random.pick(["=", "=", "<=", "range"])),
  ];
  const rhs = senses.map((_, row) => (row < linking ? random.between(0, 6) : random.pick([1, 1, 3])));
  const fixed = [
    ...senses.flatMap((_, row) =>
      (row < linking ? [1, -1] : [1]).map((coef) => ({ cost: 200, rows: [row], coefs: [coef] })),
    ),
    ...list(random.below(4), () => ({
      cost: random.between(-3, 9),
      ...entries(random.between(1, 2)),
      lower: random.pick([0, -1, 0.5]),
      upper: 2,
    })),
    ...list(random.below(2), () => ({ cost: 6, ...entries(2) })),
    ...list(Number(seed % 5 === 0), () => ({ cost: 3, rows: [convexity[0]], coefs: [-1], upper: 1 })),
  ];
  const rhsUpper = rhs.map((side, row) => side + (senses[row] === "range" ? 2 : 0));
  return { convexity, subproblems, fixed, senses, rhs, rhsUpper };
}

function solveOver({ rhs, rhsUpper, senses }, columns) {
  const master = new Master(highs, {
    rhs,
    rhsUpper,
    senses: senses,
  });
  master.add(columns);
  const solution = master.solve();
  master.dispose();
  return solution;
}

/**
 * Solves one node as the manual says, and checks each answer against the manual's promises. `run` holds the
 * master's columns and the last answer, and goes on to the next node. With `sign` -1, the service sees a maximisation.
 */
export function solveNode(problem, run, ask, { told = true, sign = 1, first = {}, forgets = false } = {}) {
  const { convexity, subproblems, fixed, senses, rhs, rhsUpper } = problem;
  const optimum = solveOver(problem, [...fixed, ...subproblems.flat()]).objective;
  const price = (duals) =>
    subproblems
      .map((columns) =>
        columns.reduce((best, one) => (priceOf(one, duals) < priceOf(best, duals) ? one : best)),
      )
      .filter((column) => priceOf(column, duals) < -TOLERANCE);
  const signed = (numbers) => numbers.map((number) => sign * number);
  const seen = { solves: 0, unsolved: 0, dropped: 0, bound: -Infinity, optimum };
  let inUse = new Set();
  for (let round = 0; round < 500; round++) {
    const { next, blend, state } = run.answer ?? {};
    const advised = signed(run.answer?.pricingDuals ?? []);
    let [duals, pricedAt, values] = [advised, advised, undefined];
    if (next === "price") seen.unsolved++;
    else {
      const solution = solveOver(problem, run.columns);
      seen.solves++;
      ({ duals, values } = solution);
      inUse = new Set(run.columns.filter((_, at) => values[at] !== 0));
      const improves = (point) => price(point).some((column) => priceOf(column, duals) < -TOLERANCE);
      pricedAt = duals.map((dual, row) =>
        blend && row < advised.length ? blend * advised[row] + (1 - blend) * dual : dual,
      );
      if (!improves(pricedAt)) pricedAt = duals;
      if (!improves(pricedAt)) {
        expect(solution.objective).toBeCloseTo(optimum, 4);
        return { ...seen, lastDuals: duals };
      }
    }
    const candidates = price(pricedAt);
    run.answer = ask({
      duals: signed(duals),
      candidates: candidates.map((column) => ({ ...column, cost: sign * column.cost })),
      master: run.columns.map((column, at) => ({ ...column, cost: sign * column.cost, value: values?.[at] })),
      ...{ rhs, rhsUpper, senses, state, advise: true, sense: sign > 0 ? "min" : "max" },
      ...(told && { convexity, pricedAt: signed(pricedAt), exactPricing: true, skipSolves: true }),
      ...(round === 0 && first),
    });
    const { selected, drop, bound } = run.answer;
    if (bound != null) {
      expect(sign * bound).toBeLessThanOrEqual(optimum + 1e-8);
      if (!forgets) expect(sign * bound).toBeGreaterThanOrEqual(seen.bound);
      seen.bound = sign * bound;
    }
    const gone = drop.map((at) => run.columns[at]);
    expect(gone.filter((column) => fixed.includes(column) || inUse.has(column))).toEqual([]);
    seen.dropped += gone.length;
    run.columns = [
      ...run.columns.filter((_, at) => !drop.includes(at)),
      ...selected.map((at) => candidates[at]),
    ];
  }
  throw new Error("The run did not end.");
}
