import type { Random } from "../../support/random.ts";
import type { Work } from "../../support/work.ts";
import { allEqual, fromFlags, totalOf, valuesAt } from "../common/subsets.ts";
import type { Solution } from "../problem.ts";
import { ExactSetCover } from "./exact.ts";
import type { SetCoverInstance } from "./instance.ts";
import { coreOf, type Pricing } from "./lagrangian.ts";
import { restrict } from "./restrict.ts";
import { RowWeighting } from "./weighting.ts";

/** Branch and bound has no chance on larger instances. It keeps a copy for each set of a cover. */
const MOST_COPIED_ENTRIES = 1.5e6;
const CLOSABLE_ENTRIES = 30_000;
const CLOSABLE_ELEMENTS = 1000;
/** How many of each element's sets the first core holds. Later cores are wider. */
const CORE_WIDTH = 6;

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

  /** A short search for a cover that fixes many sets, an attempt at a proof, and then ever wider cores. */
  run(work: Work): void {
    const quickMs = 0.002 * this.pricing.prices.length;
    this.weighRows(CORE_WIDTH, work.share(Math.min(0.1, quickMs / work.remainingMs)));
    if (!work.exhausted) this.close(work.share(0.06));
    if (!work.exhausted) this.weighRows(CORE_WIDTH, work.share(0.3));
    if (!work.exhausted) this.close(work.share(0.25));
    if (!work.exhausted) this.weighRows(1.5 * CORE_WIDTH, work.share(0.6));
    while (!work.exhausted && !this.proven) this.weighRows(3 * CORE_WIDTH, work);
  }

  private get cost(): number {
    return totalOf(this.best, this.instance.costs);
  }

  /** Searches among each element's `width` most promising sets. With equal costs the prices say too little. */
  private weighRows(width: number, work: Work): void {
    if (this.proven) return;
    const { instance, pricing } = this;
    const core = allEqual(instance.costs)
      ? new Uint8Array(instance.costs.length).fill(1)
      : coreOf(instance, pricing, width, work);
    const slack = this.cost - 1 - pricing.bound;
    for (let set = 0; set < core.length; set++) if (pricing.reduced[set] > slack) core[set] = 0;
    for (const set of this.best) core[set] = 2;
    const sets = fromFlags(core.map((flag) => +(flag > 0)));
    const chosen = new Uint8Array(sets.length).map((_, at) => core[sets[at]] >> 1);
    work.spend(3000 + 20 * core.length);
    const narrowed = restrict(instance, sets, null, work);
    new RowWeighting(narrowed, chosen, pricing.prices, this.random).run(this.bound, work);
    this.best = fromFlags(chosen).map((at) => sets[at]);
  }

  private close(work: Work): void {
    const { instance, pricing, cost } = this;
    if (this.proven || pricing.prices.length > CLOSABLE_ELEMENTS) return;
    const { offsets } = instance.members;
    const useful = new Uint8Array(instance.costs.length).map(
      (_, set) => +(pricing.reduced[set] <= cost - 1 - pricing.bound),
    );
    const sets = fromFlags(useful);
    work.spend(2000 + 15 * useful.length);
    const entries = sets.reduce((sum, set) => sum + offsets[set + 1] - offsets[set], 0);
    if (entries > CLOSABLE_ENTRIES || entries * this.best.length > MOST_COPIED_ENTRIES) return;
    const exact = new ExactSetCover(cost, work);
    const narrowed = restrict(instance, sets, null, work);
    const complete = exact.solve(narrowed, { ...pricing, reduced: valuesAt(pricing.reduced, sets) });
    if (exact.best) this.best = Int32Array.from(exact.best, (at) => sets[at]);
    if (complete) this.bound = this.cost;
  }
}
