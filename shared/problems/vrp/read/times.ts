/** Times as people write them: plain numbers, "08:30", "2 pm" and "15 min". */
import { looksNumeric } from "../../../formats/csv/numbers.ts";
import { invalid, quote } from "../../../formats/reading.ts";
import type { Column } from "../../../formats/table/columns.ts";
import { wordsOf } from "../../../formats/table/roles.ts";
import type { Window } from "../routing.ts";
import { Cell, partsOf } from "./cells.ts";

export const SECONDS_IN = { seconds: 1, minutes: 60, hours: 3600 };
export type TimeUnit = keyof typeof SECONDS_IN;

const CLOCK = /^(\d{1,3})(?:[:h]([0-5]\d)(?::([0-5]\d))?)?\s*(?:([ap])\.?m\.?)?$/i;
const WITH_UNIT = /^(\d+(?:[.,]\d+)?)\s*([a-z]+)\.?$/i;
const UNIT_NAMES: [RegExp, TimeUnit][] = [
  [/ (s|secs?|seconds?)$/, "seconds"],
  [/ (mins?|minutes?)$/, "minutes"],
  [/ (h|hrs?|hours?)$/, "hours"],
];
/** "08.30" and "0830" would pass for the numbers 8.3 and 830. */
const CLOCK_WITHOUT_COLON = /^0\d[.,]?\d\d$/;

export class Times {
  /** Whether any moment was given as a time of day. */
  usesClock = false;
  /** A moment that was typed as a small bare number, as in "9-12". */
  bareHour: Cell | null = null;
  private readonly unit: TimeUnit | undefined;

  constructor(unit: TimeUnit | undefined) {
    this.unit = unit;
  }

  /** A length of time. A column such as "Service (min)" is converted from the unit that it names. */
  duration(cell: Cell): number {
    const named = unitIn(wordsOf(cell.column.name));
    const spelt = this.spelt(cell, cell.value);
    return (
      spelt ??
      (cell.amount() * SECONDS_IN[named ?? this.unit ?? "seconds"]) /
        SECONDS_IN[this.unit ?? named ?? "seconds"]
    );
  }

  /** The windows in one cell: `[[from, to], ...]`, `[from, to]` or "08:00-12:00; 14:00-17:00". */
  windows(cell: Cell): Window[] {
    const parts = cell.list();
    const endsOf = (part: unknown): unknown[] =>
      typeof part === "string" ? part.split(/\s*(?:[-–—]|\bto\b)\s*/) : partsOf(part);
    if (parts.length === 2 && parts.every((part) => endsOf(part).length === 1))
      return [this.window(cell, parts)];
    return parts.map((part, at) => this.window(cell, endsOf(part), at));
  }

  /** The window between two columns, either of which may be empty. */
  between(from: Column | undefined, to: Column | undefined, row: number): Window[] {
    const [first, last] = [Cell.at(from, row), Cell.at(to, row)];
    const cell = last ?? first;
    if (!cell) return [];
    return [
      ordered(
        cell,
        first ? this.moment(first, first.value) : 0,
        last ? this.moment(last, last.value) : Infinity,
      ),
    ];
  }

  private window(cell: Cell, ends: unknown[], ...steps: number[]): Window {
    if (ends.length !== 2)
      throw cell.fault(
        "invalid-value",
        'must give a start and an end, as in [480, 720] or "08:00-12:00".',
        ...steps,
      );
    const [open, close] = ends.map((end, at) =>
      end === null ? [0, Infinity][at] : this.moment(cell, end, ...steps, at),
    );
    return ordered(cell, open, close, ...steps);
  }

  private moment(cell: Cell, part: unknown, ...steps: number[]): number {
    if (typeof part === "string" && CLOCK_WITHOUT_COLON.test(part))
      throw cell.fault(
        "invalid-value",
        `has ${quote(part)}. Write a time of day with a colon, as in "08:30".`,
        ...steps,
      );
    const spelt = this.spelt(cell, part);
    this.usesClock ||= spelt !== undefined;
    if (spelt === undefined && typeof part === "string" && !looksNumeric(part))
      throw cell.fault(
        "invalid-value",
        `has ${quote(part)}, which is no number and no time of day such as "08:30".`,
        ...steps,
      );
    const moment = spelt ?? cell.amount(part, ...steps);
    const isBare = spelt === undefined && typeof part === "string" && this.unit !== "hours";
    if (isBare && moment > 0 && moment <= 24) this.bareHour ??= cell;
    return moment;
  }

  private spelt(cell: Cell, part: unknown): number | undefined {
    const seconds = typeof part === "string" ? secondsOf(part.trim()) : undefined;
    if (seconds === undefined) return undefined;
    if (this.unit) return seconds / SECONDS_IN[this.unit];
    const detail = `${quote(part)} needs "timeUnit". Set it to the unit of the plain numbers: seconds, minutes or hours.`;
    throw invalid("missing-time-unit", detail, cell.column.place(cell.row));
  }
}

function secondsOf(text: string): number | undefined {
  const [, hours, minutes, seconds = 0, half] = CLOCK.exec(text) ?? [];
  if (half ? Number(hours) <= 12 : minutes) {
    const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
    return 3600 * hour + 60 * Number(minutes ?? 0) + Number(seconds);
  }
  const [, amount, word = ""] = WITH_UNIT.exec(text) ?? [];
  const unit = unitIn(` ${word.toLowerCase()}`);
  return unit && Number(amount.replace(",", ".")) * SECONDS_IN[unit];
}

function unitIn(words: string): TimeUnit | undefined {
  return UNIT_NAMES.find(([name]) => name.test(` ${words}`))?.[1];
}

function ordered(cell: Cell, open: number, close: number, ...steps: number[]): Window {
  if (open <= close) return [open, close];
  const detail = `ends at ${close}, before it starts at ${open}. A time after midnight goes on counting, as in "26:00".`;
  throw cell.fault("contradiction", detail, ...steps);
}

/** In order, with those that overlap made one. */
export function merged(windows: Window[]): Window[] {
  const apart: [number, number][] = [];
  for (const [open, close] of windows.toSorted((one, other) => one[0] - other[0])) {
    const last = apart.at(-1);
    if (last && open <= last[1]) last[1] = Math.max(last[1], close);
    else apart.push([open, close]);
  }
  return apart;
}

/** To the nearest minute, or second if that is the unit. Hours go on past 24. */
export function clockOf(time: number, unit: TimeUnit): string {
  const seconds = unit === "seconds" ? Math.round(time) : 60 * Math.round((time * SECONDS_IN[unit]) / 60);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(0, unit === "seconds" ? 3 : 2)
    .map((part) => String(part).padStart(2, "0"))
    .join(":");
}
