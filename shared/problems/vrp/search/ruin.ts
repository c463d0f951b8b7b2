/**
 * Adjacent string removal, from Christiaens and Vanden Berghe (2020), "Slack induction by string removals for
 * vehicle routing problems". Ours finds adjacent stops by time as well as distance, and also takes up the
 * absent stops among them.
 */
import type { Random } from "../../../support/random.ts";
import type { VehicleKind } from "../model/fleet.ts";
import type { Neighbours } from "../model/neighbours.ts";
import type { Parameters } from "../parameters.ts";
import type { Plan } from "./plan.ts";
import type { Visit } from "./route.ts";

export class Ruin {
  /** The stops to put back. */
  readonly removed: Int32Array;
  count = 0;
  /** In each ruined route, the visit before the string. */
  readonly cuts: Visit[] = [];
  cutCount = 0;
  /** Neighbours looked at, for the count of work. */
  looked = 0;
  private readonly plan: Plan;
  private readonly neighbours: Neighbours;
  private readonly random: Random;
  private meanRemoved = 0.5;
  private longestString = 0.5;
  private splitRate = 0.5;
  private mostKept = 0.5;

  constructor(plan: Plan, neighbours: Neighbours, random: Random) {
    this.plan = plan;
    this.neighbours = neighbours;
    this.random = random;
    this.removed = new Int32Array(plan.instance.size);
  }

  configure(parameters: Parameters): void {
    this.meanRemoved = parameters.meanRemoved;
    this.longestString = parameters.longestString;
    this.splitRate = parameters.splitRate;
    this.mostKept = parameters.splitKept;
  }

  /** Removes a string from each of a few routes near `seed`. */
  around(seed: number, leastStrings: number): void {
    const { plan, random } = this;
    const { stops, nowhere, absent } = plan;
    const { nearest, width } = this.neighbours;
    const longest = Math.min(this.longestString, (stops.length - absent.size) / plan.used || 1);
    const drawn = (1 + random.float() * ((4 * this.meanRemoved) / (1 + longest) - 1)) | 0;
    const strings = Math.min(plan.used, Math.max(leastStrings, drawn));
    let absentLeft = absent.size > 0 ? Math.min(absent.size, 1 + random.below(this.meanRemoved)) : 0;
    let at = -1;
    for (this.count = this.cutCount = 0; at < width && (this.cutCount < strings || absentLeft > 0); at++) {
      const stop = stops[at < 0 ? seed : nearest[seed * width + at]];
      if (stop.route !== nowhere) {
        if (!stop.route.changed && this.cutCount < strings && !stop.pinned) this.removeString(stop, longest);
      } else if (absentLeft > 0 && !stop.changed) {
        this.removed[this.count++] = stop.id;
        absentLeft--;
      }
    }
    this.looked += at;
  }

  /** Removes stops in a row, and returns the visit that followed them. */
  remove(first: Visit, count: number): Visit {
    for (let stop = first, left = count; left > 0; left--, stop = stop.next)
      this.removed[this.count++] = stop.id;
    return this.plan.remove(first, count);
  }

  /** A split string keeps some stops in its middle. */
  private removeString(stop: Visit, longest: number): void {
    const { random } = this;
    const movable = stop.route.length - (stop.route.kind as VehicleKind).firstStops.length;
    const length = (1 + random.float() * Math.min(movable, longest)) | 0;
    const splits = length > 1 && length < movable && random.float() < this.splitRate;
    const kept = splits ? Math.min(movable - length, 1 + random.below(this.mostKept)) : 0;
    let first = stop;
    let left = length + kept - 1;
    for (let ahead = random.below(left + 1), last = stop; ahead > 0 && last.next.isStop; ahead--, left--)
      last = last.next;
    for (; left > 0 && first.previous.isStop && !first.previous.pinned; left--) first = first.previous;
    this.cuts[this.cutCount++] = first.previous;
    const head = splits ? 1 + random.below(length - 1) : length;
    let rest = this.remove(first, head);
    if (!splits) return;
    for (let skipped = 0; skipped < kept; skipped++) rest = rest.next;
    this.remove(rest, length - head);
  }
}
