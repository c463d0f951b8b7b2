/** What is left of an instance once some sets are taken and others dropped: a node of a tree, or a step of a dive. */
import { rowCount, sequence } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import type { Iterate, Pricing } from "../common/covering-lp.ts";
import { fromFlags, totalOf, valuesAt } from "../common/subsets.ts";
import type { SetCoverInstance } from "./instance.ts";
import { restrict } from "./restrict.ts";

export const FREE = 0;
export const TAKEN = 1;
export const DROPPED = 2;

export interface Subproblem extends Iterate {
  instance: SetCoverInstance;
  /** Each set's number at the root. */
  names: Int32Array;
  /** The sets already taken, by those numbers, and their cost. */
  taken: number[];
  paid: number;
}

export function rootOf(instance: SetCoverInstance, { prices, amounts }: Iterate): Subproblem {
  return { instance, names: sequence(instance.costs.length), taken: [], paid: 0, prices, amounts };
}

/** Reduced-cost fixing: the state of each set in any cover that costs at most `slack` over the bound. */
export function fixByReducedCost({ reduced }: Pricing, slack: number): Uint8Array {
  const states = new Uint8Array(reduced.length);
  for (let set = 0; set < states.length; set++) {
    if (Math.abs(reduced[set]) > slack) states[set] = reduced[set] < 0 ? TAKEN : DROPPED;
  }
  return states;
}

/** The subproblem with these sets taken and dropped. Sets that have nothing left to cover go too. */
export function narrow(
  { instance, names, taken, paid }: Subproblem,
  { prices, amounts }: Iterate,
  states: Uint8Array,
  work: Work,
): Subproblem {
  const { offsets, targets } = instance.columns;
  const { rows, costs } = instance;
  const chosen = fromFlags(states, TAKEN);
  const covered = new Uint8Array(rowCount(rows));
  const allTaken = [...taken];
  for (const set of chosen) {
    allTaken.push(names[set]);
    for (let entry = offsets[set]; entry < offsets[set + 1]; entry++) covered[targets[entry]] = 1;
  }
  const useful = new Uint8Array(costs.length);
  let entries = 0;
  const elements = fromFlags(covered, 0);
  for (const element of elements) {
    const end = rows.offsets[element + 1];
    for (let entry = rows.offsets[element]; entry < end; entry++) useful[rows.targets[entry]] = 1;
    entries += end - rows.offsets[element];
  }
  for (let set = 0; set < useful.length; set++) useful[set] &= +(states[set] === FREE);
  const sets = fromFlags(useful);
  work.spend(4000 + 6 * costs.length + 15 * sets.length + 5 * covered.length + 0.7 * entries);
  return {
    instance: restrict(instance, sets, elements, work),
    names: sets.map((set) => names[set]),
    taken: allTaken,
    paid: paid + totalOf(chosen, costs),
    prices: valuesAt(prices, elements),
    amounts: valuesAt(amounts, sets),
  };
}

/** Whether each element is still in some set. */
export function isFeasible({ instance: { rows } }: Subproblem): boolean {
  for (let element = 0; element < rowCount(rows); element++) {
    if (rows.offsets[element] === rows.offsets[element + 1]) return false;
  }
  return true;
}
