import { EdgewiseError } from "../../shared/support/errors.ts";
import { type Column, type Rows, reducedCost } from "./column.ts";
import { loadHighs, Master, type MasterSolution } from "./master.ts";

type Bounded = Column & { upper?: number };

/** A valid /select-columns request with the whole master. */
export interface LoggedRequest extends Rows {
  duals: number[];
  candidates: Bounded[];
  master: (Bounded & { value?: number })[];
  sense?: "min" | "max";
  indexBase?: number;
  tolerance?: number;
}

export interface ExpertOptions {
  /** Branch-and-bound nodes. With 0, the answer is the support of the MILP's linear relaxation. */
  nodes?: number;
}

/** Positions count from 0, whatever the request's `indexBase`. */
export interface ExpertAnswer {
  /** The fewest candidates found that give the next master its best objective: the labels. */
  chosen: number[];
  /** Rejected candidates that improve once the chosen are added, best first. */
  stillImproving: number[];
  /** Of the master with the chosen added, in the request's own sense. */
  objective: number;
  duals: number[];
}

const DEFAULT_NODES = 20;
/** The price of using a candidate, as a share of a candidate's cost: 0.1 where duties cost 50,000. */
const PENALTY = 2e-6;
const IN_USE = 1e-7;
/** Restarts, strong branching and sub-MIPs would do work that the node limit does not count. */
const PLAIN_SEARCH = {
  mip_allow_restart: false,
  mip_pscost_minreliable: 0,
  mip_heuristic_run_rins: false,
  mip_heuristic_run_rens: false,
  mip_heuristic_run_root_reduced_cost: false,
  mip_heuristic_run_feasibility_jump: false,
};

/** The MILP of Morabit, Desaulniers and Lodi (2021): the next master, with a small price on each candidate. */
export async function solveExpert(
  request: LoggedRequest,
  { nodes = DEFAULT_NODES }: ExpertOptions = {},
): Promise<ExpertAnswer> {
  const { indexBase = 0, tolerance = 1e-6 } = request;
  const sign = request.sense === "max" ? -1 : 1;
  const toMinimise = ({ cost, rows, coefs, upper }: Bounded): Bounded => ({
    cost: sign * cost,
    rows: indexBase === 0 ? rows : rows.map((row) => row - indexBase),
    coefs,
    upper,
  });
  const candidates = request.candidates.map(toMinimise);
  const meanCost = candidates.reduce((sum, { cost }) => sum + Math.abs(cost), 0) / candidates.length;
  const penalty = PENALTY * (meanCost || 1);
  const first = request.master.length;

  const next = new Master<Bounded>(await loadHighs(), request);
  try {
    next.add(request.master.map(toMinimise));
    // With y at its least, theta / M, the relaxation is the next master with slightly dearer candidates.
    next.add(
      candidates.map((column) => ({ ...column, cost: column.cost + penalty / reach(column, request) })),
    );
    startFromLoggedBasis(next, request);
    const relaxed = next.trySolve();
    if (!relaxed) {
      throw new EdgewiseError(
        "invalid",
        "incomplete-master",
        'The logged master has no optimum. Log every column of "master", slacks and artificials too, with "rhs" and "senses".',
      );
    }
    let chosen = [...candidates.keys()].filter((position) => relaxed.values[first + position] > IN_USE);
    if (nodes > 0 && chosen.length > 1) {
      const columns = [...next.columns.slice(0, first), ...candidates];
      chosen = (await fewestCandidates(request, { columns, relaxed, penalty, nodes })) ?? chosen;
    }

    const kept = new Set(chosen);
    const rejected = [...candidates.keys()].filter((position) => !kept.has(position));
    // The basis of the relaxation would leave no rejected column pricing out; the caller's basis does.
    next.remove([...candidates.keys()].map((position) => first + position));
    next.add(chosen.map((position) => candidates[position]));
    startFromLoggedBasis(next, request);
    const { duals, objective } = next.solve();
    const prices = candidates.map((column) => reducedCost(column, duals));
    return {
      chosen,
      stillImproving: rejected.filter((at) => prices[at] < -tolerance).sort((a, b) => prices[a] - prices[b]),
      objective: sign * objective,
      duals: duals.map((dual) => sign * dual),
    };
  } finally {
    next.dispose();
  }
}

/** The big M: the most of a column that any of its rows can call for. It is 1 in a partitioning. */
function reach({ rows, coefs, upper }: Bounded, { rhs, senses }: Rows): number {
  let most = 1;
  rows.forEach((row, at) => {
    const coef = coefs ? coefs[at] : 1;
    if (coef !== 0 && senses[row] !== "<=") most = Math.max(most, rhs[row] / coef);
  });
  return upper && upper > 0 ? Math.min(most, upper) : most;
}

/** A log holds no basis, but its values and duals nearly give one, and HiGHS repairs the rest. */
function startFromLoggedBasis(next: Master<Bounded>, request: LoggedRequest): void {
  const { master, tolerance = 1e-6 } = request;
  const duals = request.sense === "max" ? request.duals.map((dual) => -dual) : request.duals;
  const isBasic = (column: Bounded, position: number): boolean =>
    position < master.length && Math.abs(reducedCost(column, duals)) < tolerance / 10;
  next.model.raw.setBasis({
    colStatus: Int32Array.from(next.columns, (column, position) => Number(isBasic(column, position))),
    rowStatus: Int32Array.from(duals, (dual, row) => (dual === 0 ? 1 : request.senses[row] === "<=" ? 2 : 0)),
  });
}

interface Search {
  /** The master's columns, then the candidates. */
  columns: Bounded[];
  relaxed: MasterSolution;
  penalty: number;
  nodes: number;
}

/**
 * The penalty is tiny, so only columns that the relaxation prices within it can be worth using.
 * Branching on just those keeps the MILP small. Null if it ends with no solution.
 */
async function fewestCandidates(request: LoggedRequest, search: Search): Promise<number[] | null> {
  const { columns, relaxed, penalty, nodes } = search;
  const first = request.master.length;
  const near = [...columns.keys()].filter((at) => relaxed.reducedCosts[at] <= penalty);
  const offered = near.filter((at) => at >= first);
  const linkRow = new Map(offered.map((at, link) => [at, request.rhs.length + link]));
  const milp = new Master<Bounded>(await loadHighs(), {
    rhs: [...request.rhs, ...offered.map(() => 0)],
    senses: [...request.senses, ...offered.map(() => "<=" as const)],
  });
  try {
    milp.add(
      near.map((at) => {
        const { cost, rows, coefs, upper } = columns[at];
        const link = linkRow.get(at);
        if (link === undefined) return columns[at];
        return { cost, rows: [...rows, link], coefs: coefs && [...coefs, 1], upper };
      }),
    );
    milp.add(
      offered.map((at, link) => {
        const most = Math.max(reach(columns[at], request), relaxed.values[at]);
        return { cost: penalty, rows: [request.rhs.length + link], coefs: [-most], upper: 1 };
      }),
    );
    const start = [
      ...near.map((at) => relaxed.values[at]),
      ...offered.map((at) => Number(relaxed.values[at] > IN_USE)),
    ];
    const values = milp.solveInteger(
      near.length,
      { ...PLAIN_SEARCH, mip_max_nodes: nodes, mip_abs_gap: penalty / 2 },
      start,
    );
    return values && offered.filter((_, link) => values[near.length + link] > 0.5).map((at) => at - first);
  } finally {
    milp.dispose();
  }
}
