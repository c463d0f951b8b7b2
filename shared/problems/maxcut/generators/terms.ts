import type { EdgeData } from "../../../graph/instance-data.ts";
import type { Random } from "../../../support/random.ts";

export type Pair = [number, number];
/** An edge. Among binary variables it is a product, and a loop is a linear term. */
export type Term = [number, number, number];
export type Generator = (random: Random, size: number) => Term[];

export const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: Math.round(count) }, (_, at) => make(at));
export const pairsIn = (items: number[]): Pair[] =>
  items.flatMap((a, at) => items.slice(0, at).map((b): Pair => [a, b]));
export const pairsOf = ({ sources, targets }: EdgeData): Pair[] =>
  times(sources.length, (at) => [sources[at], targets[at]]);
export const weighted = (pairs: Pair[], weight: (a: number, b: number) => number): Term[] =>
  pairs.map(([a, b]) => [a, b, weight(a, b)]);
export const linear = (count: number, weight: (at: number) => number): Term[] =>
  times(count, (at) => [at, at, weight(at)]);
/** Dense families have fewer nodes, so that their edges grow no faster than those of sparse ones. */
export const denseNodes = (size: number): number[] => times(Math.min(size, 6 * Math.sqrt(size)), (at) => at);
export const sideOf = (size: number, root: number): number => Math.max(3, Math.round(size ** (1 / root)));

export function sparse(random: Random, size: number, degree: number): Pair[] {
  return times((size * degree) / 2, (at) => [at % size, (at + 1 + random.below(size - 1)) % size]);
}
