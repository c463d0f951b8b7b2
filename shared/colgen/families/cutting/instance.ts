import { Random } from "../../../support/random.ts";

export interface Item {
  width: number;
  demand: number;
}

/** Widths are whole, distinct and at most the capacity. */
export interface CuttingInstance {
  capacity: number;
  items: Item[];
}

export function generateCutting(itemTypes: number, seed: number): CuttingInstance {
  const random = new Random(seed);
  const capacity = Math.max(1000, 4 * itemTypes);
  const narrowest = Math.ceil(capacity * random.pick([0.02, 0.1, 0.2]));
  const widest = Math.floor(capacity * random.pick([0.5, 0.6, 0.7]));
  const mostDemand = random.pick([2, 5, 20]);
  const widths = random.shuffle(Array.from({ length: widest - narrowest + 1 }, (_, at) => narrowest + at));
  const items = widths.slice(0, itemTypes).map((width) => ({ width, demand: random.between(1, mostDemand) }));
  return { capacity, items: items.sort((a, b) => b.width - a.width) };
}
