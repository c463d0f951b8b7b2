import type { Random } from "../../../support/random.ts";

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: Math.ceil(count) }, (_, index) => make(index));
}

/** Uniform on a logarithmic scale. */
export function scaleBetween(random: Random, least: number, most: number): number {
  return least * (most / least) ** random.float();
}

/** A request body from each set's elements. */
export function fromSets(sets: number[][], costOf?: (elements: number[], set: number) => number): object {
  const held = sets.filter((elements) => elements.length > 0);
  return { sets: costOf ? held.map((elements, set) => ({ cost: costOf(elements, set), elements })) : held };
}

/** Each set's elements, from each element's sets: a hitting set problem as a set cover. */
export function hitting(groups: number[][]): number[][] {
  const sets = times(groups.reduce((most, group) => Math.max(most, ...group), 0) + 1, (): number[] => []);
  groups.forEach((group, element) => {
    for (const set of new Set(group)) sets[set].push(element);
  });
  return sets;
}
