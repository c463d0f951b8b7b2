import type { Column, ColumnProblem, Sense } from "../../../shared/colgen/column.ts";

import type { Random } from "../../../shared/support/random.ts";

const TOLERANCE = 1e-5;

/** One choice in a subproblem. Arcs lead from a lower node to a higher one. */
export interface Arc {
  from: number;
  to: number;
  cost: number;
  /** The linking rows that it uses, and by how much. */
  uses?: [row: number, amount: number][];
}

interface Subproblem {
  /** A column is a path from node 0 to the highest node. */
  arcs: Arc[];
  /** The convexity row. Default "=" 1. */
  sense?: Sense;
  copies?: number;
}

export type Row = [sense: Sense, rhs: number];

interface Decomposition {
  linking: Row[];
  subproblems: Subproblem[];
  /** Variables that no pricer makes. With the artificial columns, they must make the first master feasible. */
  fixed: Column[];
  /** Of leaving a subproblem's row unmet. */
  artificialCost: number;
}

/** A Dantzig-Wolfe master whose subproblems are shortest paths in acyclic graphs, each pricing one column a round. */
export function pathMaster({ linking, subproblems, fixed, artificialCost }: Decomposition): ColumnProblem {
  const convexity = subproblems.map((_, at) => linking.length + at);
  const pricers = subproblems.map(({ arcs }, at) => pathPricer(arcs, convexity[at]));
  const artificials = convexity
    .filter((_, at) => subproblems[at].sense !== "<=")
    .map((row) => ({ cost: artificialCost, rows: [row], artificial: true }));
  return {
    rhs: [...linking.map(([, rhs]) => rhs), ...subproblems.map(({ copies = 1 }) => copies)],
    senses: [...linking.map(([sense]) => sense), ...subproblems.map(({ sense = "=" }) => sense)],
    tolerance: TOLERANCE,
    convexity,
    initialColumns: [...fixed, ...artificials],
    price: (duals) => pricers.flatMap((price) => price(duals) ?? []),
  };
}

function pathPricer(given: Arc[], convexityRow: number): (duals: ArrayLike<number>) => Column | null {
  const arcs = given.toSorted((a, b) => a.from - b.from);
  const uses = arcs.flatMap((arc) => arc.uses ?? []);
  const [rows, amounts] = [
    Int32Array.from(uses, ([row]) => row),
    Float64Array.from(uses, ([, amount]) => amount),
  ];
  const [tails, heads] = [Int32Array.from(arcs, ({ from }) => from), Int32Array.from(arcs, ({ to }) => to)];
  const costs = Float64Array.from(arcs, ({ cost }) => cost);
  const counts = Int32Array.from(arcs, (arc) => arc.uses?.length ?? 0);
  const last = heads.reduce((most, head) => Math.max(most, head), 0);
  const labels = new Float64Array(last + 1);
  const via = new Int32Array(last + 1);
  return (duals) => {
    labels.fill(Infinity)[0] = -duals[convexityRow];
    for (let arc = 0, use = 0; arc < costs.length; arc++) {
      let label = labels[tails[arc]] + costs[arc];
      for (const end = use + counts[arc]; use < end; use++) label -= amounts[use] * duals[rows[use]];
      if (label >= labels[heads[arc]]) continue;
      labels[heads[arc]] = label;
      via[heads[arc]] = arc;
    }
    if (labels[last] >= -TOLERANCE) return null;
    const column = { cost: 0, rows: [convexityRow], coefs: [1] };
    for (let node = last; node > 0; node = tails[via[node]]) {
      column.cost += costs[via[node]];
      for (const [row, amount] of arcs[via[node]].uses ?? []) {
        column.rows.push(row);
        column.coefs.push(amount);
      }
    }
    return column;
  };
}

export function range<Item = number>(count: number, make = (at: number) => at as Item): Item[] {
  return Array.from({ length: count }, (_, at) => make(at));
}

export function uniform(random: Random, low: number, high: number): number {
  return low + (high - low) * random.float();
}

/** A variable that touches one row. */
export function singleton(row: number, coef: number, cost: number, upper?: number): Column {
  return { cost, rows: [row], coefs: [coef], upper };
}
