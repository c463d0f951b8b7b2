import { rowCount, sequence } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import type { Iterate, Pricing } from "../../common/covering-lp.ts";
import { fromFlags, totalOf, valuesAt } from "../../common/subsets.ts";
import type { SetCoverInstance } from "../instance.ts";
import { restrict } from "../restrict.ts";
import { relax } from "./relaxation.ts";

const SWEEPS = 6;
/** A node sweeps again if this many times its last progress would prune it. */
const HOPE = 3;
const MOST_PRICINGS = 6;

const OPEN = 0;
const TAKEN = 1;
const DROPPED = 2;

interface Branch extends Iterate {
  instance: SetCoverInstance;
  /** Each set's number at the root. */
  names: Int32Array;
  /** The sets already taken, by those numbers, and their cost. */
  taken: number[];
  paid: number;
}

/** Branch and bound on the linear relaxation, with reduced-cost fixing at every node. */
export class BranchAndBound {
  /** The best cover found, if any costs less than the first `upper`. */
  best: number[] | null = null;
  private upper: number;
  private readonly work: Work;
  private readonly random: Random;

  constructor(upper: number, work: Work, random: Random) {
    this.upper = upper;
    this.work = work;
    this.random = random;
  }

  /** Returns whether the search was complete. */
  solve(instance: SetCoverInstance, start: Iterate): boolean {
    const names = sequence(instance.costs.length);
    return this.explore({
      instance,
      names,
      taken: [],
      paid: 0,
      prices: start.prices,
      amounts: start.amounts,
    });
  }

  /** Explores the covers with one set, and then goes on without it. */
  private explore(root: Branch): boolean {
    for (let branch = root; !this.isSettled(branch); ) {
      if (this.work.exhausted) return false;
      const pricing = this.price(branch);
      const slack = this.upper - 1 - branch.paid - pricing.bound;
      if (slack < 0) break;
      const states = new Uint8Array(pricing.reduced.length);
      for (let set = 0; set < states.length; set++) {
        if (Math.abs(pricing.reduced[set]) > slack) states[set] = pricing.reduced[set] < 0 ? TAKEN : DROPPED;
      }
      const pivot = branchingSet(branch.instance.costs, pricing.amounts, states);
      if (pivot >= 0) {
        states[pivot] = TAKEN;
        if (!this.explore(this.narrow(branch, pricing, states))) return false;
        states[pivot] = DROPPED;
      }
      branch = this.narrow(branch, pricing, states);
    }
    return true;
  }

  /** Whether the branch is too dear, has no cover, or is one, which is then kept. */
  private isSettled({ instance, taken, paid }: Branch): boolean {
    if (paid >= this.upper) return true;
    const { offsets } = instance.rows;
    for (let element = 0; element + 1 < offsets.length; element++) {
      if (offsets[element] === offsets[element + 1]) return true;
    }
    if (offsets.length > 1) return false;
    this.best = taken;
    this.upper = paid;
    return true;
  }

  private price(branch: Branch): Pricing {
    const { work, random } = this;
    const enough = this.upper - 1 - branch.paid;
    const lp = relax(branch.instance, branch, work);
    let best = lp.improve(SWEEPS, work, random);
    for (let count = 1; count < MOST_PRICINGS && best.bound <= enough; count++) {
      const latest = lp.improve(SWEEPS, work, random);
      const progress = latest.bound - best.bound;
      if (progress > 0) best = latest;
      if (best.bound + HOPE * progress <= enough) break;
    }
    return best;
  }

  /** What is left of the branch with these sets taken and dropped. */
  private narrow(
    { instance, names, taken, paid }: Branch,
    { prices, amounts }: Iterate,
    states: Uint8Array,
  ): Branch {
    const { columns, rows, costs } = instance;
    const chosen = fromFlags(states, TAKEN);
    const covered = new Uint8Array(rowCount(rows));
    const allTaken = [...taken];
    for (const set of chosen) {
      allTaken.push(names[set]);
      for (let entry = columns.offsets[set]; entry < columns.offsets[set + 1]; entry++)
        covered[columns.targets[entry]] = 1;
    }
    const elements = fromFlags(covered, 0);
    const sets = fromFlags(states, OPEN);
    this.work.spend(4000 + 20 * costs.length + 5 * covered.length);
    return {
      instance: restrict(instance, sets, elements, this.work),
      names: sets.map((set) => names[set]),
      taken: allTaken,
      paid: paid + totalOf(chosen, costs),
      prices: valuesAt(prices, elements),
      amounts: valuesAt(amounts, sets),
    };
  }
}

/** The open set on which the relaxation hedges most, by cost and leaning to those it favours, or -1. */
function branchingSet(costs: Float64Array, amounts: Float64Array, states: Uint8Array): number {
  let best = -1;
  let most = -1;
  for (let set = 0; set < costs.length; set++) {
    const doubt = costs[set] * amounts[set] ** 2 * (1.01 - amounts[set]);
    if (states[set] !== OPEN || doubt <= most) continue;
    best = set;
    most = doubt;
  }
  return best;
}
