import type { Plan } from "./plan.ts";

/** These keep the weights finite, and a sum that has lost its largest term above its rounding error. */
const LARGEST_EXPONENT = 600;
const LEAST_SUM = 1e-12;

/**
 * What `balance` adds, as the search sees it: a soft maximum of the routes' durations. The true maximum
 * gains nothing from shortening one of two long routes, so a search would stall on it.
 */
export class Imbalance {
  /** Exponentials taken, for the count of work. */
  weighed = 0;
  private readonly plan: Plan;
  private softness = 0.5;
  private longest = 0.5;
  /** The routes' weights as of the last commit, and with this step's changes. */
  private keptSum = 0.5;
  private sum = 0.5;

  constructor(plan: Plan) {
    this.plan = plan;
  }

  /** Routes within about this share of the longest count as well. Call it again after each commit. */
  rebase(share: number): void {
    const { plan } = this;
    if (plan.instance.balance === 0) return;
    this.longest = plan.longestDuration();
    this.softness = share * this.longest || 1;
    this.keptSum = plan.used === 0 ? 1 : 0;
    for (let at = 0; at < plan.used; at++) this.keptSum += this.weight(plan.routes[at].duration);
    this.sum = this.keptSum = Math.max(1, this.keptSum);
  }

  /** What this step has added. Call it after each change, before `raising`. */
  change(): number {
    const { plan } = this;
    if (plan.instance.balance === 0) return 0;
    let sum = this.keptSum;
    for (let at = 0; at < plan.changedCount; at++) {
      const { duration, kept } = plan.changedRoutes[at];
      sum += this.weight(duration) - this.weight(kept.duration);
    }
    this.sum = Math.max(LEAST_SUM, sum);
    return plan.instance.balance * this.softness * Math.log(this.sum / this.keptSum);
  }

  /** What it would add to take one route from one duration to another. */
  raising(from: number, to: number): number {
    const { balance } = this.plan.instance;
    if (balance === 0 || to <= from) return 0;
    return balance * this.softness * Math.log1p((this.weight(to) - this.weight(from)) / this.sum);
  }

  private weight(duration: number): number {
    this.weighed++;
    return duration > 0 ? Math.exp(Math.min(LARGEST_EXPONENT, (duration - this.longest) / this.softness)) : 0;
  }
}
