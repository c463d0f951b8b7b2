/** A logged run as a problem that can be solved again: its own columns stand in for the pricer. */
import { loadHighs } from "../../node/highs.ts";
import { type ColumnProblem, reducedCost } from "../../shared/colgen/column.ts";
import { Master } from "../../shared/colgen/master.ts";
import { hashRows, identitiesOf } from "../../shared/columns/stabilise/identity.ts";
import { proximalStep } from "../../shared/columns/stabilise/proximal-step.ts";
import type { Episode } from "./episode.ts";
import { type LogLine, readLine } from "./log.ts";
import { columnsOf, featureLists, type LoggedColumn, rowsOf } from "./logged-master.ts";

/** Columns beyond this many are left out, to bound the memory and the time of pricing. */
const MOST_COLUMNS = 50_000;

export interface Replay extends Episode {
  /** Where the logged duals ended. */
  ending: Float64Array;
}

/** Only the first node is replayed. Null if its first master has no optimum, or its columns leave it unbounded. */
export async function replayOf(file: string, lines: LogLine[]): Promise<Replay | null> {
  const first = await readLine(file, lines[0]);
  const { iteration } = first;
  const rowCount = iteration.duals.length;
  const seen = new Set(identitiesOf(iteration.master, rowCount).keys);
  const pool: LoggedColumn[] = [];
  let [last, offered, rounds] = [first, 0, 0];
  for (const line of lines) {
    const request = await readLine(file, line);
    if (line !== lines[0] && (request.options.newNode || hashRows(request.iteration) !== hashRows(iteration)))
      break;
    const { candidates } = request.iteration;
    const { keys } = identitiesOf(candidates, rowCount);
    columnsOf(candidates).forEach((column, at) => {
      // A pricer that offers a column again would lift its bound anyway.
      if (!seen.has(keys[at]) && pool.length < MOST_COLUMNS) pool.push({ ...column, upper: undefined });
      seen.add(keys[at]);
    });
    offered += keys.length;
    if (keys.length > 0) rounds++;
    last = request;
  }
  const step = proximalStep(iteration, { ...first.options, advise: true });
  const subproblems = step.bundle?.subproblems;
  const problem: ColumnProblem<LoggedColumn> = {
    ...rowsOf(iteration),
    tolerance: Math.max(iteration.tolerance, 1e-6),
    initialColumns: columnsOf(iteration.master),
    convexity: iteration.convexity ? [...iteration.convexity] : undefined,
    price: poolPricer(pool, offered / rounds || 1, subproblems?.ofRow, Math.max(iteration.tolerance, 1e-6)),
    features:
      iteration.candidates.featureCount > 0
        ? ({ features }) => features ?? new Array(iteration.candidates.featureCount).fill(0)
        : undefined,
  };
  if (!(await isSolvable(problem, pool))) return null;
  const { problem: end, trial } = proximalStep(last.iteration, { ...last.options, advise: true });
  return {
    problem,
    head: !subproblems ? "smoothing" : first.options.skipSolves ? "pricing" : "solving",
    rowFeatures: featureLists(iteration.rowFeatures),
    ending: trial.duals.map((dual, row) => dual * end.scaled.dualUnits[row]),
  };
}

/** The best `size` columns that improve, shared evenly among the subproblems if there are any. */
function poolPricer(pool: LoggedColumn[], size: number, ofRow: Int32Array | undefined, tolerance: number) {
  const owners = pool.map(({ rows }) => rows.find((row) => ofRow && ofRow[row] >= 0) ?? -1);
  const each = Math.ceil(size / new Set(owners).size);
  return (duals: ArrayLike<number>): LoggedColumn[] => {
    const costs = pool.map((column) => reducedCost(column, duals));
    const taken = new Map<number, number>();
    const hasRoom = (at: number): boolean => {
      const count = taken.get(owners[at]) ?? 0;
      taken.set(owners[at], count + 1);
      return count < each;
    };
    const improving = [...pool.keys()]
      .filter((at) => costs[at] < -tolerance)
      .sort((a, b) => costs[a] - costs[b]);
    return improving.filter(hasRoom).map((at) => pool[at]);
  };
}

async function isSolvable(problem: ColumnProblem, pool: LoggedColumn[]): Promise<boolean> {
  const master = new Master(await loadHighs(), problem);
  try {
    return [problem.initialColumns, pool].every((columns) => {
      master.add(columns);
      return master.trySolve() !== null;
    });
  } finally {
    master.dispose();
  }
}
