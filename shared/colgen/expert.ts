/**
 * The expert of Morabit, Desaulniers and Lodi, "Machine-Learning-Based Column Selection for Column Generation"
 * (2021): a MILP that solves the next master with a small price on each candidate. Ours solves its relaxation
 * first, and branches only on the columns that this leaves in doubt.
 */
import type { Highs } from "highs";
import { EdgewiseError } from "../support/errors.ts";
import { type Column, type Rows, reducedCost } from "./column.ts";
import { Master, type MasterSolution } from "./master.ts";

/** One iteration of a minimisation, with the whole master. */
export interface ExpertTask extends Rows {
  duals: number[];
  candidates: Column[];
  master: Column[];
  tolerance: number;
}

/** The limit on branch-and-bound nodes. */
const NODES = 20;
/** The price of using a candidate, as a share of a candidate's cost: 0.1 where duties cost 50,000. */
const PENALTY = 2e-6;
const IN_USE = 1e-7;
/** HiGHS's basis statuses. */
const [AT_LOWER, BASIC, AT_UPPER] = [0, 1, 2];
/** Restarts, strong branching and sub-MIPs would do work that the node limit does not count. */
const PLAIN_SEARCH = {
  mip_allow_restart: false,
  mip_pscost_minreliable: 0,
  mip_heuristic_run_rins: false,
  mip_heuristic_run_rens: false,
  mip_heuristic_run_root_reduced_cost: false,
  mip_heuristic_run_feasibility_jump: false,
};

/** The fewest candidates found that give the next master its best objective. */
export function expertChoice(highs: Highs, task: ExpertTask): number[] {
  const { master, candidates } = task;
  const meanCost = candidates.reduce((sum, { cost }) => sum + Math.abs(cost), 0) / candidates.length;
  const penalty = PENALTY * (meanCost || 1);
  // With y at its least, theta / M, the relaxation is the next master with slightly dearer candidates.
  const dearer = candidates.map((column) => ({
    ...column,
    cost: column.cost + penalty / reach(column, task),
  }));
  const relaxed = nextMaster(highs, task, dearer);
  const used = [...candidates.keys()].filter((position) => relaxed.values[master.length + position] > IN_USE);
  return (used.length > 1 && fewestCandidates(highs, task, relaxed, penalty)) || used;
}

/** The candidates that improve once the chosen are added, best first. */
export function stillImproving(highs: Highs, task: ExpertTask, chosen: number[]): number[] {
  const { candidates, tolerance } = task;
  const { duals } = nextMaster(
    highs,
    task,
    chosen.map((position) => candidates[position]),
  );
  const prices = candidates.map((column) => reducedCost(column, duals));
  return [...candidates.keys()].filter((at) => prices[at] < -tolerance).sort((a, b) => prices[a] - prices[b]);
}

function nextMaster(highs: Highs, task: ExpertTask, added: Column[]): MasterSolution {
  const { master, duals, senses, tolerance } = task;
  const next = new Master(highs, task);
  try {
    next.add([...master, ...added]);
    // A log holds no basis, but its duals nearly give one, and HiGHS repairs the rest.
    const isBasic = (column: Column) => Math.abs(reducedCost(column, duals)) < tolerance / 10;
    next.model.raw.setBasis({
      colStatus: Int32Array.from(next.columns, (column, at) =>
        at < master.length && isBasic(column) ? BASIC : AT_LOWER,
      ),
      rowStatus: Int32Array.from(duals, (dual, row) =>
        dual === 0 ? BASIC : senses[row] === "<=" ? AT_UPPER : AT_LOWER,
      ),
    });
    const solution = next.trySolve();
    if (solution) return solution;
    throw new EdgewiseError(
      "invalid",
      "incomplete-master",
      'The logged master has no optimum. Log every column of "master", slacks and artificials too, with "rhs" and "senses".',
    );
  } finally {
    next.dispose();
  }
}

/** The big M: the most of a column that any of its rows can call for. It is 1 in a partitioning. */
function reach({ rows, coefs, upper }: Column, { rhs, senses }: Rows): number {
  let most = 1;
  rows.forEach((row, at) => {
    const coef = coefs ? coefs[at] : 1;
    if (coef !== 0 && senses[row] !== "<=") most = Math.max(most, rhs[row] / coef);
  });
  return upper && upper > 0 ? Math.min(most, upper) : most;
}

/**
 * The penalty is tiny, so only columns that the relaxation prices within it can be worth using.
 * Branching on just those keeps the MILP small. Null if it ends with no solution.
 */
function fewestCandidates(
  highs: Highs,
  task: ExpertTask,
  relaxed: MasterSolution,
  penalty: number,
): number[] | null {
  const columns = [...task.master, ...task.candidates];
  const first = task.master.length;
  const near = [...columns.keys()].filter((at) => relaxed.reducedCosts[at] <= penalty || columns[at].lower);
  const offered = near.filter((at) => at >= first);
  const linkRow = new Map(offered.map((at, link) => [at, task.rhs.length + link]));
  const milp = new Master(highs, {
    rhs: [...task.rhs, ...offered.map(() => 0)],
    rhsUpper: task.rhsUpper,
    senses: [...task.senses, ...offered.map(() => "<=" as const)],
  });
  try {
    milp.add(
      near.map((at) => {
        const { rows, coefs } = columns[at];
        const link = linkRow.get(at);
        if (link === undefined) return columns[at];
        return { ...columns[at], rows: [...rows, link], coefs: coefs && [...coefs, 1] };
      }),
    );
    milp.add(
      offered.map((at, link) => {
        const most = Math.max(reach(columns[at], task), relaxed.values[at]);
        return { cost: penalty, rows: [task.rhs.length + link], coefs: [-most], upper: 1 };
      }),
    );
    const start = [
      ...near.map((at) => relaxed.values[at]),
      ...offered.map((at) => Number(relaxed.values[at] > IN_USE)),
    ];
    const values = milp.solveInteger(
      near.length,
      { ...PLAIN_SEARCH, mip_max_nodes: NODES, mip_abs_gap: penalty / 2 },
      start,
    );
    return values && offered.filter((_, link) => values[near.length + link] > 0.5).map((at) => at - first);
  } finally {
    milp.dispose();
  }
}
