/**
 * Time warp, from Nagata, Bräysy and Dullaert (2010), "A penalty-based edge assembly memetic algorithm for the
 * vehicle routing problem with time windows": a late vehicle goes back in time, and pays for it. With the sums
 * from both ends of a route at hand, a change is judged in constant time. Ours allows several windows, and
 * works the sums out only as far as they are asked for, since a step's changes lie close together.
 */
import type { Instance } from "../model/instance.ts";
import type { Route, Visit } from "./route.ts";

export class Timing {
  /** Visits passed, for the count of work. */
  walked = 0;
  private readonly instance: Instance;
  private readonly gapped: boolean;

  constructor(instance: Instance) {
    this.instance = instance;
    this.gapped = instance.gaps.exist;
  }

  /** Call it before changing what lies between two visits. */
  forget(route: Route, before: Visit, after: Visit): void {
    if (before.rank < route.timedTo.rank) route.timedTo = before;
    if (before.rank < route.intactTo.rank) route.intactTo = before;
    if (after.rank > route.timedFrom.rank) route.timedFrom = after;
    if (after.rank > route.intactFrom.rank) route.intactFrom = after;
  }

  /** Brings the times on both sides of the leg that leaves `before` up to date. */
  reach(before: Visit): void {
    const { route, next } = before;
    if (route.timedTo.rank < before.rank) this.forward(route, before);
    if (route.timedFrom.rank > next.rank) this.backward(route, next);
  }

  /** The time warp of a route that runs up to `before` and, after `travel`, on from `after`. */
  warpAcross(before: Visit, travel: number, after: Visit): number {
    const late = before.leave + travel - after.latest;
    return before.warpTo + after.warpFrom + (late + Math.abs(late)) * 0.5;
  }

  /** The same, by way of `stop`. */
  warpThrough(before: Visit, timeIn: number, stop: Visit, timeOut: number, after: Visit): number {
    let warp = before.warpTo + after.warpFrom;
    let time = before.leave + timeIn;
    if (time < stop.open) time = stop.open;
    else if (time > stop.close) {
      warp += time - stop.close;
      time = stop.close;
    } else if (this.gapped) time = this.instance.gaps.reopening(stop.id, time);
    const late = time + stop.service + timeOut - after.latest;
    return warp + (late + Math.abs(late)) * 0.5;
  }

  /**
   * The least duration of a route, with `stop` put in after `at` if those are given. Each pass takes the first
   * windows that its departure allows, and the next pass leaves just too late for those.
   */
  duration(route: Route, at: Visit | null, timeIn: number, stop: Visit | null, timeOut: number): number {
    const { instance, gapped } = this;
    let least = Infinity;
    for (let departure = route.start.leave; ; ) {
      let time = departure;
      let busy = 0;
      let lastDeparture = Infinity;
      let late = false;
      let visit = route.start;
      do {
        const travel = visit === at ? timeIn : visit === stop ? timeOut : visit.legTime;
        visit = visit === at ? (stop as Visit) : visit === stop ? (at as Visit).next : visit.next;
        time += travel;
        busy += travel;
        let { close } = visit;
        if (time < visit.open) time = visit.open;
        else if (time > close) {
          late = true;
          time = close;
        }
        if (gapped && visit.isStop) {
          time = instance.gaps.reopening(visit.id, time);
          close = instance.gaps.closing(visit.id, time, close);
        }
        if (close - busy < lastDeparture) lastDeparture = close - busy;
        time += visit.service;
        busy += visit.service;
      } while (visit.isStop);
      this.walked += 2 * route.length + 4;
      if (late && least < Infinity) return least;
      if (lastDeparture < departure) lastDeparture = departure;
      const waiting = time - lastDeparture - busy;
      if (waiting <= 0) return busy;
      if (busy + waiting < least) least = busy + waiting;
      if (late || !gapped) return least;
      departure = lastDeparture + 1e-12 * (Math.abs(lastDeparture) + Math.abs(time));
    }
  }

  private forward(route: Route, last: Visit): void {
    let visit = route.timedTo;
    let time = visit.leave;
    let warp = visit.warpTo;
    do {
      time += visit.legTime;
      visit = visit.next;
      if (time < visit.open) time = visit.open;
      else if (time > visit.close) {
        warp += time - visit.close;
        time = visit.close;
      } else if (this.gapped) time = this.instance.gaps.reopening(visit.id, time);
      time += visit.service;
      visit.leave = time;
      visit.warpTo = warp;
      this.walked++;
    } while (visit !== last);
    route.timedTo = last;
  }

  private backward(route: Route, first: Visit): void {
    let visit = route.timedFrom;
    let time = visit.latest;
    let warp = visit.warpFrom;
    do {
      visit = visit.previous;
      time -= visit.legTime + visit.service;
      if (time > visit.close) time = visit.close;
      else if (time < visit.open) {
        warp += visit.open - time;
        time = visit.open;
      } else if (this.gapped) time = this.instance.gaps.lastOpen(visit.id, time);
      visit.latest = time;
      visit.warpFrom = warp;
      this.walked++;
    } while (visit !== first);
    route.timedFrom = first;
  }
}
