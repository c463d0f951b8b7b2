import type { Work } from "../../support/work.ts";
import type { CoverGraph } from "./instance.ts";

const SAMPLES = 128;

/** Estimates from a sample of the nodes. Spreads are standard deviations of logarithms. */
export interface Shape {
  degreeSpread: number;
  weightSpread: number;
  /** The chance that two neighbours of a node are joined. */
  clustering: number;
}

export function shapeOf({ graph: { offsets, targets }, weights }: CoverGraph, work: Work): Shape {
  const count = Math.min(SAMPLES, weights.length);
  const nodes = Array.from({ length: count }, (_, at) => Math.floor((at * weights.length) / count));
  const rowOf = (node: number) => targets.subarray(offsets[node], offsets[node + 1]);
  const joined = nodes.filter((node, at) => {
    const row = rowOf(node);
    const first = at % row.length;
    const second = (first + 1 + ((at * 31) % (row.length - 1))) % row.length;
    return row.length > 1 && rowOf(row[first]).includes(row[second]);
  });
  work.spend(1000 + 250 * count);
  return {
    degreeSpread: spreadOf(nodes.map((node) => Math.log1p(offsets[node + 1] - offsets[node]))),
    weightSpread: spreadOf(nodes.map((node) => Math.log(weights[node]))),
    clustering: joined.length / count,
  };
}

function spreadOf(values: number[]): number {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
}
