import { rowCount, sequence } from "../../graph/adjacency.ts";
import type { Work } from "../../support/work.ts";
import { fromFlags, valuesAt } from "../common/subsets.ts";
import type { SetCoverInstance } from "./instance.ts";
import { Ascent, type Pricing, priceSets } from "./lagrangian.ts";
import { restrict } from "./restrict.ts";

const STEPS_PER_NODE = 25;

interface Branch {
  instance: SetCoverInstance;
  /** Each set's number at the root. */
  names: Int32Array;
  /** The sets already taken, by those numbers, and their cost. */
  taken: number[];
  paid: number;
}

/** Branch and bound on Lagrangian bounds, with reduced-cost fixing at every node. */
export class ExactSetCover {
  /** The best cover found, if any costs less than the first `upper`. */
  best: number[] | null = null;
  private upper: number;
  private readonly work: Work;

  constructor(upper: number, work: Work) {
    this.upper = upper;
    this.work = work;
  }

  /** Returns whether the search was complete. */
  solve(instance: SetCoverInstance, pricing: Pricing): boolean {
    const names = sequence(instance.costs.length);
    return this.split({ instance, names, taken: [], paid: 0 }, pricing);
  }

  private explore(branch: Branch, prices: Float64Array): boolean {
    const { instance } = branch;
    if (branch.paid >= this.upper) return true;
    if (prices.length === 0) {
      this.best = branch.taken;
      this.upper = branch.paid;
      return true;
    }
    const { offsets } = instance.holders;
    for (let element = 0; element < prices.length; element++) {
      if (offsets[element] === offsets[element + 1]) return true;
    }
    const ascent = new Ascent(prices, this.upper - branch.paid);
    ascent.climb(instance, STEPS_PER_NODE, this.work);
    return this.split(branch, priceSets(instance, ascent.prices, this.work));
  }

  /** Tries each set of one element in turn, leaving out those tried before. */
  private split(branch: Branch, { prices, reduced, bound }: Pricing): boolean {
    const { instance, names, taken, paid } = branch;
    const { members, holders, costs } = instance;
    let slack = this.upper - 1 - paid - bound;
    if (slack < 0) return true;
    const allowed = new Uint8Array(costs.length);
    for (let set = 0; set < costs.length; set++) allowed[set] = +(reduced[set] <= slack);
    const element = tightestElement(instance, allowed, prices);
    this.work.spend(6000 + 3 * costs.length + 1.5 * holders.targets.length);
    const options = Array.from(
      holders.targets.subarray(holders.offsets[element], holders.offsets[element + 1]),
    );
    options.sort((first, second) => reduced[first] - reduced[second]);
    let forgone = 0;
    for (const set of options) {
      slack = this.upper - 1 - paid - bound - forgone;
      if (Math.max(0, reduced[set]) > slack) break;
      if (this.work.exhausted) return false;
      allowed[set] = 0;
      const covered = new Uint8Array(rowCount(holders));
      for (let entry = members.offsets[set]; entry < members.offsets[set + 1]; entry++) {
        covered[members.targets[entry]] = 1;
      }
      const elements = fromFlags(covered, 0);
      const room = slack - Math.max(0, reduced[set]);
      const sets = fromFlags(allowed).filter((other) => reduced[other] <= room);
      const child = {
        instance: restrict(instance, sets, elements, this.work),
        names: sets.map((other) => names[other]),
        taken: [...taken, names[set]],
        paid: paid + costs[set],
      };
      this.work.spend(2000 + 25 * costs.length);
      if (!this.explore(child, valuesAt(prices, elements))) return false;
      forgone -= Math.min(0, reduced[set]);
    }
    return true;
  }
}

/** The element with the highest price for each of its ways to be covered. */
function tightestElement({ holders }: SetCoverInstance, allowed: Uint8Array, prices: Float64Array): number {
  let best = 0;
  let most = -1;
  for (let element = 0; element < prices.length; element++) {
    let ways = 0;
    for (let entry = holders.offsets[element]; entry < holders.offsets[element + 1]; entry++) {
      ways += allowed[holders.targets[entry]];
    }
    if (ways === 0) return element;
    const score = prices[element] / (ways - 0.9);
    if (score > most) {
      best = element;
      most = score;
    }
  }
  return best;
}
