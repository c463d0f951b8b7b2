import { fromBase64, toBase64 } from "../request/base64.ts";

const VERSION = 2;

/** The single numbers of a state, as a run begins. Objectives and bounds are those of the minimisation. */
export const FIRST_SCALARS = {
  /** The rows that the run began with, on which columns are compared. */
  firstRows: 0,
  rowsHash: 0,
  /** The best objective of a solved master. */
  leastObjective: Infinity,
  /** The best valid Lagrangian bound. */
  bound: -Infinity,
  /** The estimate of the Lagrangian function at the stability centre. */
  centreValue: -Infinity,
  /** How far that has risen at this node, and the running mean of its rise a round. */
  totalRise: 0,
  recentRise: 0,
  /** The proximal step, or 0 until there is one. */
  step: 0,
  blend: 0,
  largestPool: 0,
  /** Null steps since the step last changed. */
  nullSteps: 0,
  solves: 0,
  /** Rounds that must still end in a solve, at the start of a node. */
  owedSolves: 0,
  /** Rises with each solve at which the advice did not help, and falls with the others. */
  stalls: 0,
  /** Answers of `"next": "price"` since the last solve. */
  unsolvedRounds: 0,
};

export type Scalars = typeof FIRST_SCALARS;

/** What a state remembers of each master column, with the widest type first so that each list is aligned. */
const COLUMN_LISTS = {
  /** From the column's content. */
  keys: Float64Array,
  /** Its value in the last proximal step. */
  weights: Float32Array,
  /** Its upper bound when it was first seen in the master, or NaN before that. */
  firstUppers: Float32Array,
  /** A hash of its bounds and of its entries in later rows. */
  details: Int32Array,
  /** Rounds since it last had a weight. */
  ages: Uint8Array,
  flags: Uint8Array,
};

/** The service selected the column. */
export const SELECTED = 1;
/** It must stay until the next solve. */
export const PINNED = 2;
/** Its bounds say something that a copy from the pricer would not. */
export const RESTRICTED = 4;

export type KnownColumns = { [Name in keyof typeof COLUMN_LISTS]: InstanceType<(typeof COLUMN_LISTS)[Name]> };

/** What one answer hands to the next request of its run. */
export interface RunState extends Scalars {
  /** The stability centre. */
  centre: Float64Array;
  /** The last `pricingDuals`, or nothing if they are the centre. */
  advised: Float64Array;
  columns: KnownColumns;
}

const NAMES = Object.keys(FIRST_SCALARS) as (keyof Scalars)[];
/** The version, the checksum and three lengths come before the scalars. */
const PREFIX = 5;
const HEADER = PREFIX + NAMES.length;
const COLUMN_ENTRIES = Object.entries(COLUMN_LISTS);
const COLUMN_BYTES = Object.values(COLUMN_LISTS).reduce((sum, List) => sum + List.BYTES_PER_ELEMENT, 0);

export function knownColumns(
  count: number,
  buffer = new ArrayBuffer(count * COLUMN_BYTES),
  start = 0,
): KnownColumns {
  let offset = start;
  const lists: Record<string, unknown> = {};
  for (const [name, List] of COLUMN_ENTRIES) {
    lists[name] = new List(buffer, offset, count);
    offset += count * List.BYTES_PER_ELEMENT;
  }
  return lists as KnownColumns;
}

export function encodeState(state: RunState): string {
  const { centre, advised, columns } = state;
  const lengths = [centre.length, advised.length, columns.keys.length];
  const numbers = new Float64Array(numberCount(lengths));
  numbers.set([VERSION, 0, ...lengths, ...NAMES.map((name) => state[name])]);
  const views = viewsOf(numbers);
  views.centre.set(centre);
  views.advised.set(advised);
  for (const name of Object.keys(columns) as (keyof KnownColumns)[]) views.columns[name].set(columns[name]);
  numbers[1] = checksum(numbers);
  return toBase64(new Uint8Array(numbers.buffer));
}

/** Null if the text is no whole state of ours. */
export function decodeState(text: string): RunState | null {
  const bytes = fromBase64(text);
  if (!bytes || bytes.byteLength % 8 !== 0) return null;
  const numbers = new Float64Array(bytes);
  if (numbers[0] === 1) return fromFirstFormat(numbers);
  const lengths = [...numbers.subarray(2, PREFIX)];
  const whole = lengths.every((length) => Number.isInteger(length) && length >= 0);
  if (numbers[0] !== VERSION || !whole || numbers.length !== numberCount(lengths)) return null;
  if (numbers[1] !== checksum(numbers)) return null;
  const scalars = Object.fromEntries(NAMES.map((name, at) => [name, numbers[PREFIX + at]])) as Scalars;
  return { ...scalars, ...viewsOf(numbers) };
}

/** The first format, which training logs hold, had only the centre and two scalars. */
function fromFirstFormat(numbers: Float64Array): RunState | null {
  if (numbers.length < 4 || !numbers.every(Number.isFinite)) return null;
  const [, , leastObjective, largestPool] = numbers;
  const centre = numbers.subarray(4);
  const lists = { centre, advised: new Float64Array(0), columns: knownColumns(0) };
  return { ...FIRST_SCALARS, firstRows: centre.length, leastObjective, largestPool, ...lists };
}

function numberCount([centre, advised, columns]: number[]): number {
  return HEADER + centre + advised + Math.ceil((columns * COLUMN_BYTES) / 8);
}

function viewsOf(numbers: Float64Array<ArrayBuffer>): Omit<RunState, keyof Scalars> {
  const middle = HEADER + numbers[2];
  const end = middle + numbers[3];
  return {
    centre: numbers.subarray(HEADER, middle),
    advised: numbers.subarray(middle, end),
    columns: knownColumns(numbers[4], numbers.buffer, 8 * end),
  };
}

/** A damaged state could claim a false bound, or a column that the service never selected. */
function checksum(numbers: Float64Array): number {
  const words = new Int32Array(numbers.buffer, 16);
  let sum = 0;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ (sum >>> 15) ^ words[at], 0x7feb352d);
  return sum;
}
