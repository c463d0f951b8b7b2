/** Numbers without units that tell one kind of cover from another, for a strategy to read. */
import { type Adjacency, rowCount } from "../../graph/adjacency.ts";
import type { SetCoverInstance } from "./instance.ts";

const SAMPLES = 100;

export function shapeOf(instance: SetCoverInstance): { size: number } & Record<string, number> {
  const { columns, rows, costs } = instance;
  const entries = 1 + columns.targets.length;
  return {
    size: Math.log(1 + costs.length),
    rowLength: Math.log(entries / (1 + rowCount(rows))),
    columnLength: Math.log(entries / (1 + costs.length)),
    rowSpread: spreadOf(rowCount(rows), (element) => lengthOf(rows, element)),
    columnSpread: spreadOf(costs.length, (set) => lengthOf(columns, set)),
    costSpread: spreadOf(costs.length, (set) => costs[set]),
    rateSpread: spreadOf(costs.length, (set) => costs[set] / lengthOf(columns, set)),
    overlap: Math.log(1 + overlapOf(instance)),
  };
}

/** The mean distance from the mean, as a share of it: 0 for equal values, and under 2 for any. */
export function spreadOf(count: number, read: (item: number) => number): number {
  const mean = meanOver(count, read);
  return mean > 0 ? meanOver(count, (item) => Math.abs(read(item) - mean)) / mean : 0;
}

/** How many elements two sets share, if they share any. It is high in geometric covers. */
export function overlapOf({ columns, rows }: SetCoverInstance): number {
  return meanOver(rowCount(rows), (element) => overlapAt(columns, rows, element), 30);
}

function overlapAt(columns: Adjacency, rows: Adjacency, element: number): number {
  const [first, last] = [rows.offsets[element], rows.offsets[element + 1] - 1]
    .map((entry) => rows.targets[entry])
    .map((set) => columns.targets.subarray(columns.offsets[set], columns.offsets[set + 1]));
  return first.length * meanOver(first.length, (at) => +last.includes(first[at]), 8);
}

/** Over an even sample. */
function meanOver(count: number, read: (item: number) => number, most = SAMPLES): number {
  const samples = Math.min(count, most);
  let mean = 0;
  for (let at = 0; at < samples; at++) mean += read(Math.floor((at * count) / samples)) / samples;
  return mean;
}

function lengthOf({ offsets }: Adjacency, line: number): number {
  return offsets[line + 1] - offsets[line];
}
