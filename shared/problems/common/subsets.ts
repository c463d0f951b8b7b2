import type { Adjacency } from "../../graph/adjacency.ts";
import type { InstanceData } from "../../graph/instance-data.ts";
import { EdgewiseError, type Namer } from "../../support/errors.ts";
import type { Solution } from "../problem.ts";

export function toFlags(items: Solution, size: number): Uint8Array {
  const flags = new Uint8Array(size);
  for (let at = 0; at < items.length; at++) flags[items[at]] = 1;
  return flags;
}

export function countOf(flags: Uint8Array | Int8Array, value: number): number {
  let count = 0;
  for (let item = 0; item < flags.length; item++) count += +(flags[item] === value);
  return count;
}

/** The indices whose flag equals `value`, ascending. */
export function fromFlags(flags: Uint8Array | Int8Array, value = 1): Solution {
  const count = countOf(flags, value);
  const items = new Int32Array(count);
  for (let item = 0, at = 0; at < count; item++) if (flags[item] === value) items[at++] = item;
  return items;
}

export function totalOf(items: Solution, weights: Float64Array): number {
  let total = 0;
  for (let at = 0; at < items.length; at++) total += weights[items[at]];
  return total;
}

/** For checkers: a solution's flags, or why it is no subset of the items. */
export function readSubset(solution: Solution, size: number, name: Namer): Uint8Array | { fault: string } {
  const flags = new Uint8Array(size);
  for (const item of solution) {
    if (item < 0 || item >= size) return { fault: `position ${item} is not in the instance` };
    if (flags[item]) return { fault: `${name(item)} is listed twice` };
    flags[item] = 1;
  }
  return flags;
}

const KIND_NAMES = { edges: "a graph's edges", points: "points", matrix: "a matrix", sets: "sets" };

export function requireKind<Kind extends InstanceData["kind"]>(
  data: InstanceData,
  kind: Kind,
): Extract<InstanceData, { kind: Kind }> {
  if (data.kind === kind) return data as Extract<InstanceData, { kind: Kind }>;
  throw new EdgewiseError(
    "invalid",
    "wrong-instance-kind",
    `This problem needs ${KIND_NAMES[kind]}, and the input holds ${KIND_NAMES[data.kind]}. Check the problem's name and the format.`,
  );
}

/** Sums of weights must stay finite, or no two solutions could be compared. */
export function requireFiniteTotal(weights: Float64Array): void {
  let total = 0;
  for (let at = 0; at < weights.length; at++) total += Math.abs(weights[at]);
  if (total <= 1e300) return;
  throw new EdgewiseError(
    "invalid",
    "weights-too-large",
    "The weights add up to over 1e300. Scale them down.",
  );
}

export function requireCosts(costs: Float64Array, name: Namer): void {
  const item = costs.findIndex((cost) => cost < 0);
  if (item >= 0) {
    throw new EdgewiseError(
      "invalid",
      "negative-weight",
      `The weight of ${name(item)} is ${costs[item]}. Weights and costs must be 0 or more.`,
    );
  }
  requireFiniteTotal(costs);
}

/** Grows with the instance's items and entries. The pipeline caps it. */
export function defaultBudgetFor({ offsets, targets }: Adjacency): number {
  return Math.ceil(5 + offsets.length / 5 + targets.length / 100);
}

/** The total weight of the items whose flag equals `value`. */
export function flaggedTotal(flags: Uint8Array, weights: Float64Array, value = 1): number {
  let total = 0;
  for (let item = 0; item < flags.length; item++) if (flags[item] === value) total += weights[item];
  return total;
}

export function sumByLabel(values: Float64Array, labels: Int32Array, labelCount: number): Float64Array {
  const sums = new Float64Array(labelCount);
  for (let item = 0; item < values.length; item++) sums[labels[item]] += values[item];
  return sums;
}

export function valuesAt(values: Float64Array, items: Int32Array): Float64Array {
  const picked = new Float64Array(items.length);
  for (let at = 0; at < items.length; at++) picked[at] = values[items[at]];
  return picked;
}

export function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function allEqual(values: Float64Array): boolean {
  for (let at = 1; at < values.length; at++) if (values[at] !== values[0]) return false;
  return true;
}
