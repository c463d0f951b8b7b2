import { DEFAULTS } from "../parameters.ts";
import type { Iteration } from "../request/iteration.ts";
import type { SelectOptions } from "../request/schemas.ts";
import { absoluteDot, countNonZero, dot } from "../vectors.ts";
import { hashRows, identitiesOf, matchKeys } from "./identity.ts";
import {
  decodeState,
  FIRST_SCALARS,
  type KnownColumns,
  knownColumns,
  RESTRICTED,
  type Scalars,
} from "./state.ts";

/** The least relative fall of the objective that is not the LP solver's noise. */
const NOISE = 1e-7;

/** What the run's state says of this request's master. Whatever a change of the master has voided is reset. */
export interface History extends Scalars {
  /** Null on a run's first request, and when the caller keeps no state. */
  centre: Float64Array | null;
  advised: Float64Array | null;
  /** One entry for each column of the master. */
  columns: KnownColumns;
  /** A state was sent, but is of no use. */
  lost: boolean;
  /** This is the first request of a run or a node, or the rows have changed. */
  otherNode: boolean;
  /** False in a round that follows `"next": "price"`, and for a Farkas ray. */
  solved: boolean;
  /** Of a solved master. */
  objective: number;
  /** The master was solved to a better objective than ever before. */
  progressed: boolean;
}

export function historyOf(iteration: Iteration, options: SelectOptions): History {
  const { duals, master, tolerance } = iteration;
  const decoded = options.state === undefined ? null : decodeState(options.state);
  const state = decoded && decoded.firstRows <= duals.length ? decoded : null;
  const firstRows = state?.firstRows ?? duals.length;
  const rowsHash = hashRows(iteration);
  const { columns, changed } = recognise(iteration, firstRows, state?.columns ?? knownColumns(0));
  // Without a state, only the missing values can tell that the master was not solved.
  const expectsPricing = state === null || state.unsolvedRounds > 0;
  const solved =
    !options.farkas && !(options.skipSolves && countNonZero(master.values) === 0 && expectsPricing);
  const objective = dot(master.costs, master.values);
  const noise = NOISE * absoluteDot(master.costs, master.values) + tolerance;
  // A row added since starts at the master's dual, of which a ray says nothing.
  const added = options.farkas ? new Float64Array(duals.length) : duals;
  const history: History = {
    ...(state ?? FIRST_SCALARS),
    centre: state?.centre.length ? extended(state.centre, added) : null,
    advised: state?.centre.length
      ? extended(state.advised.length > 0 ? state.advised : state.centre, added)
      : null,
    lost: options.state !== undefined && !state,
    unsolvedRounds: solved ? 0 : (state?.unsolvedRounds ?? 0),
    progressed: false,
    otherNode: false,
    firstRows,
    rowsHash,
    columns,
    solved,
    objective,
  };
  const rose = solved && objective > history.leastObjective + noise;
  const otherNode = options.newNode || rowsHash !== state?.rowsHash || (changed && rose);
  if (otherNode) {
    const owedSolves = state?.solves ? DEFAULTS.nodeSolves : history.owedSolves;
    Object.assign(history, {
      otherNode,
      centreValue: -Infinity,
      totalRise: 0,
      recentRise: 0,
      step: 0,
      stalls: 0,
      owedSolves,
    });
  }
  // A bound above the objective shows a change that the request hides, such as branching inside the pricer.
  if (otherNode || changed || (solved && history.bound > objective + noise)) history.bound = -Infinity;
  history.progressed = solved && state !== null && objective < history.leastObjective - noise;
  // The new node's record starts here, but a master that only seems new must not get to drop columns for it.
  if (otherNode) history.leastObjective = Infinity;
  return history;
}

function extended(kept: Float64Array, duals: Float64Array): Float64Array {
  const numbers = duals.slice();
  numbers.set(kept.subarray(0, duals.length));
  return numbers;
}

/** `changed` says that the master differs from the last in a way that could lower the LP's optimum. */
function recognise({ master }: Iteration, firstRows: number, known: KnownColumns) {
  const { keys, details } = identitiesOf(master, firstRows);
  const matches = matchKeys(keys, known.keys);
  const columns = knownColumns(keys.length);
  columns.keys.set(keys);
  columns.details.set(details);
  let missingRestrictions = 0;
  for (let at = 0; at < known.flags.length; at++) if (known.flags[at] & RESTRICTED) missingRestrictions++;
  let changed = false;
  for (let column = 0; column < keys.length; column++) {
    const at = matches[column];
    const seen = at >= 0 && !Number.isNaN(known.firstUppers[at]);
    const upper = Math.fround(master.uppers[column]);
    const firstUpper = seen ? known.firstUppers[at] : upper;
    const restricted = master.lowers[column] !== 0 || upper === 0 || upper < firstUpper;
    columns.firstUppers[column] = Math.max(firstUpper, upper);
    columns.flags[column] = restricted ? RESTRICTED : 0;
    changed ||= at < 0 || (seen ? known.details[at] !== details[column] : restricted);
    if (at < 0) continue;
    if (known.flags[at] & RESTRICTED) missingRestrictions--;
    columns.flags[column] |= known.flags[at] & ~RESTRICTED;
    columns.weights[column] = known.weights[at];
    columns.ages[column] = known.ages[at];
  }
  return { columns, changed: changed || missingRestrictions > 0 };
}
