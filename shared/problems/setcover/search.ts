import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import type { Pricing } from "../common/covering-lp.ts";
import { allEqual, flaggedTotal, fromFlags, toFlags, totalOf, valuesAt } from "../common/subsets.ts";
import type { Solution } from "../problem.ts";
import { BranchAndBound } from "./bound/branch-and-bound.ts";
import { coreOf } from "./bound/relaxation.ts";
import type { SetCoverInstance } from "./instance.ts";
import { restrict } from "./restrict.ts";
import { annealSets } from "./search/annealing.ts";
import { RowWeighting } from "./search/row-weighting.ts";

/** Branch and bound has no chance on larger instances. It keeps a copy for each set of a cover. */
const MOST_COPIED_ENTRIES = 1.5e6;
const CLOSABLE_ENTRIES = 30_000;
const CLOSABLE_ELEMENTS = 1000;
/** From covers of this many sets on, annealing is ahead of row weighting. */
const LARGE_COVER = 500;
const ANNEALING_SHARE = 0.8;
/** With less than this for each entry of the core, annealing cools too fast to beat the greedy cover. */
const ANNEALING_MS = 5e-5;
/** How many of each element's sets the first core holds. Later cores are wider. */
const CORE_WIDTH = 6;

/** Some of the sets, as an instance of their own, with the best cover flagged. */
interface Core {
  instance: SetCoverInstance;
  sets: Int32Array;
  chosen: Uint8Array;
}

/** Improves a cover by what the element prices say of each set. */
export class SetCoverSearch {
  best: Solution;
  /** No cover costs less. */
  bound: number;
  private readonly instance: SetCoverInstance;
  private readonly pricing: Pricing;
  private readonly random: Random;

  constructor(instance: SetCoverInstance, pricing: Pricing, start: Solution, random: Random) {
    this.instance = instance;
    this.pricing = pricing;
    this.random = random;
    this.best = start;
    this.bound = Math.max(0, Math.ceil(pricing.bound));
  }

  get proven(): boolean {
    return this.cost <= this.bound;
  }

  /** A short search for a cover that fixes many sets, attempts at a proof, and ever wider cores. */
  run(work: Work): void {
    if (this.proven) return;
    const isOpen = (): boolean => !work.exhausted && !this.proven;
    const quickMs = 0.002 * this.pricing.prices.length;
    // Even without work, either drops the start's needless sets.
    if (this.best.length >= LARGE_COVER) this.anneal(work);
    else this.weighRows(CORE_WIDTH, work.share(Math.min(0.1, quickMs / work.remainingMs)));
    if (isOpen()) this.close(work.share(0.06));
    if (isOpen()) this.weighRows(CORE_WIDTH, work.share(0.3));
    if (isOpen()) this.close(work.share(0.45));
    if (isOpen()) this.weighRows(1.5 * CORE_WIDTH, work.share(0.6));
    while (isOpen()) this.weighRows(3 * CORE_WIDTH, work);
  }

  private get cost(): number {
    return totalOf(this.best, this.instance.costs);
  }

  /** No set whose reduced cost is over this is in a better cover. */
  private get slack(): number {
    return this.cost - 1 - this.pricing.bound;
  }

  private weighRows(width: number, work: Work): void {
    this.polish(this.core(width, work), work);
  }

  private anneal(work: Work): void {
    const core = this.core(CORE_WIDTH, work);
    if (work.remainingMs > ANNEALING_MS * core.instance.columns.targets.length) {
      this.polish(core, work.share(0));
      const chosen = annealSets(core.instance, this.pricing.prices, work.share(ANNEALING_SHARE), this.random);
      if (flaggedTotal(chosen, core.instance.costs) < this.cost) core.chosen = chosen;
    }
    this.polish(core, work);
  }

  private polish({ instance, sets, chosen }: Core, work: Work): void {
    new RowWeighting(instance, chosen, this.pricing.prices, this.random).run(this.bound, work);
    this.best = fromFlags(chosen).map((at) => sets[at]);
  }

  /** Each element's `width` most promising sets. With equal costs the prices say too little to choose. */
  private core(width: number, work: Work): Core {
    const { instance, pricing, slack } = this;
    const kept = allEqual(instance.costs)
      ? new Uint8Array(instance.costs.length).fill(1)
      : coreOf(instance, pricing, width, work);
    for (let set = 0; set < kept.length; set++) if (pricing.reduced[set] > slack) kept[set] = 0;
    for (const set of this.best) kept[set] = 1;
    const sets = fromFlags(kept);
    const inBest = toFlags(this.best, kept.length);
    const chosen = new Uint8Array(sets.length);
    for (let at = 0; at < sets.length; at++) chosen[at] = inBest[sets[at]];
    work.spend(3000 + 15 * kept.length);
    return { instance: restrict(instance, sets, null, work), sets, chosen };
  }

  private close(work: Work): void {
    const { instance, pricing, slack } = this;
    if (pricing.prices.length > CLOSABLE_ELEMENTS) return;
    const { offsets } = instance.columns;
    const sets = fromFlags(
      new Uint8Array(instance.costs.length).map((_, set) => +(pricing.reduced[set] <= slack)),
    );
    work.spend(2000 + 15 * instance.costs.length);
    const entries = sets.reduce((sum, set) => sum + offsets[set + 1] - offsets[set], 0);
    if (entries > CLOSABLE_ENTRIES || entries * this.best.length > MOST_COPIED_ENTRIES) return;
    const exact = new BranchAndBound(this.cost, work, this.random);
    const start = { prices: pricing.prices, amounts: valuesAt(pricing.amounts, sets) };
    const complete = exact.solve(restrict(instance, sets, null, work), start);
    if (exact.best) this.best = Int32Array.from(exact.best, (at) => sets[at]);
    if (complete) this.bound = this.cost;
  }
}
