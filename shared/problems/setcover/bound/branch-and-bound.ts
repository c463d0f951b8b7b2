/**
 * Branch and bound on the Lagrangian bound, with reduced-cost fixing at every node, as in Beasley, "An
 * algorithm for set covering problem", 1987. Our prices come from an augmented Lagrangian, not from
 * subgradient steps.
 */
import { rowCount, sequence } from "../../../graph/adjacency.ts";
import type { Random } from "../../../support/random.ts";
import type { Work } from "../../../support/work.ts";
import type { Iterate, Pricing } from "../../common/covering-lp.ts";
import { fromFlags, totalOf, valuesAt } from "../../common/subsets.ts";
import type { SetCoverInstance } from "../instance.ts";
import type { SetCoverParameters } from "../parameters.ts";
import { restrict } from "../restrict.ts";
import type { CoverStage } from "../state.ts";
import { relax } from "./relaxation.ts";

/** The search keeps a copy of the instance for each set of a cover. */
const MOST_COPIED_ENTRIES = 1.5e6;

const FREE = 0;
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

export const branchAndBound: CoverStage = {
  name: "branch-and-bound",
  applies: (state) => state.unfixedEntries * state.best.length <= MOST_COPIED_ENTRIES,
  run(state, parameters, work) {
    const { instance, pricing, slack } = state;
    const sets = sequence(instance.costs.length).filter((set) => pricing.reduced[set] <= slack);
    work.spend(2000 + 20 * instance.costs.length);
    const tree = new BranchAndBound(state.cost, parameters, work, state.random);
    const start = { prices: pricing.prices, amounts: valuesAt(pricing.amounts, sets) };
    const complete = tree.solve(restrict(instance, sets, null, work), start);
    if (tree.best) state.offer(Int32Array.from(tree.best, (at) => sets[at]));
    if (complete) state.raiseBound(state.cost);
  },
};

export class BranchAndBound {
  /** The best cover found, if any costs less than the first `upper`. */
  best: number[] | null = null;
  private upper: number;
  private readonly parameters: SetCoverParameters;
  private readonly work: Work;
  private readonly random: Random;

  constructor(upper: number, parameters: SetCoverParameters, work: Work, random: Random) {
    this.upper = upper;
    this.parameters = parameters;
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
    const { parameters, work, random } = this;
    const { nodeSweeps, nodePricings, nodeLookAhead } = parameters;
    const enough = this.upper - 1 - branch.paid;
    const lp = relax(branch.instance, branch, parameters, work);
    let best = lp.improve(nodeSweeps, work, random);
    for (let count = 1; count < nodePricings && best.bound <= enough; count++) {
      const latest = lp.improve(nodeSweeps, work, random);
      const progress = latest.bound - best.bound;
      if (progress > 0) best = latest;
      if (best.bound + nodeLookAhead * progress <= enough) break;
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
    const sets = fromFlags(states, FREE);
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

/** The free set to branch on, or -1: a dear one whose value in the relaxation is fractional and high. */
function branchingSet(costs: Float64Array, amounts: Float64Array, states: Uint8Array): number {
  let best = -1;
  let most = -1;
  for (let set = 0; set < costs.length; set++) {
    const score = costs[set] * amounts[set] ** 2 * (1.01 - amounts[set]);
    if (states[set] !== FREE || score <= most) continue;
    best = set;
    most = score;
  }
  return best;
}
