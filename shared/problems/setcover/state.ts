import { rowCount } from "../../graph/adjacency.ts";
import type { Random } from "../../support/random.ts";
import type { Pricing } from "../common/covering-lp.ts";
import { slowdownBySize } from "../common/pace.ts";
import { allEqual, totalOf } from "../common/subsets.ts";
import type { Solution } from "../problem.ts";
import type { SearchState, Stage } from "../stage.ts";
import type { SetCoverInstance } from "./instance.ts";
import type { SetCoverParameters } from "./parameters.ts";
import { shapeOf, spreadOf } from "./shape.ts";

/** Row weighting stays in one part of the instance for long, so only this share of its reads land far off. */
const SCATTER = 0.6;

export type CoverStage = Stage<CoverState, SetCoverParameters>;

/** The best cover of the kernel and the best bound on it. Costs are whole numbers of a unit. */
export class CoverState implements SearchState {
  readonly instance: SetCoverInstance;
  readonly random: Random;
  readonly slowdown: number;
  best: Solution;
  cost: number;
  /** No cover costs less. */
  lower = 0;
  /** The same two for the other components, if this is one. */
  others = { cost: 0, lower: 0 };
  pricing: Pricing;
  /** What the relaxation kept of its first penalty parameter. */
  damping = 1;
  /** The best cover does not descend from the start that the solver was given. */
  replacedStart = false;
  /** How many core problems have been searched to no gain. */
  fruitlessCores = 0;
  private readonly unicost: boolean;
  private shape?: ReturnType<typeof shapeOf>;
  private readonly inCallersUnits: (cost: number) => number;

  constructor(
    instance: SetCoverInstance,
    start: Solution,
    pricing: Pricing,
    random: Random,
    inCallersUnits: (cost: number) => number,
  ) {
    this.instance = instance;
    this.random = random;
    this.slowdown = slowdownOf(instance);
    this.unicost = allEqual(instance.costs);
    this.best = start;
    this.cost = totalOf(start, instance.costs);
    this.pricing = pricing;
    this.inCallersUnits = inCallersUnits;
    this.raiseBound(pricing.bound);
  }

  /** The state of one component. */
  part(instance: SetCoverInstance, start: Solution, pricing: Pricing): CoverState {
    const state = new CoverState(instance, start, pricing, this.random, this.inCallersUnits);
    state.damping = this.damping;
    return state;
  }

  get value(): number {
    return this.inCallersUnits(this.others.cost + this.cost);
  }

  get bound(): number {
    return this.inCallersUnits(this.others.lower + this.lower);
  }

  get closed(): boolean {
    return this.cost <= this.lower;
  }

  /** How far the relaxation lies below the best cover, as a share of its cost. */
  get gap(): number {
    return 1 - Math.max(0, this.pricing.bound) / this.cost;
  }

  /** Whether the prices tell good sets from poor ones. */
  isGuided({ guidedAspect }: SetCoverParameters): boolean {
    return !this.unicost || this.instance.costs.length >= guidedAspect * rowCount(this.instance.rows);
  }

  features(): { size: number } & Record<string, number> {
    this.shape ??= shapeOf(this.instance);
    const { prices } = this.pricing;
    return {
      ...this.shape,
      coverSize: Math.log(1 + this.best.length),
      priceSpread: spreadOf(prices.length, (element) => prices[element]),
      damping: Math.log(this.damping),
    };
  }

  /** Reduced-cost fixing: no set whose reduced cost is over this is in a better cover. */
  get slack(): number {
    return this.cost - 1 - this.pricing.bound;
  }

  /** The entries of the sets that reduced-cost fixing leaves. */
  get unfixedEntries(): number {
    const { offsets } = this.instance.columns;
    const { slack } = this;
    const { reduced } = this.pricing;
    let entries = 0;
    for (let set = 0; set < reduced.length; set++)
      if (reduced[set] <= slack) entries += offsets[set + 1] - offsets[set];
    return entries;
  }

  /** Keeps the cover if it is better, and says whether it was. */
  offer(cover: Solution): boolean {
    const cost = totalOf(cover, this.instance.costs);
    if (cost >= this.cost) return false;
    this.best = cover;
    this.cost = cost;
    return true;
  }

  raiseBound(bound: number): void {
    this.lower = Math.max(this.lower, Math.ceil(bound));
  }
}

/** Cache misses need both many entries and many elements: with few elements, a search reads only a small core. */
export function slowdownOf({ rows }: SetCoverInstance): number {
  return slowdownBySize(Math.min(rows.targets.length / 15, 3 * rowCount(rows)), SCATTER);
}
