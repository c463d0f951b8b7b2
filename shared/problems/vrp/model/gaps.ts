import type { Stop } from "../routing.ts";

/** Sums of decimals miss a limit that they meet on paper, so each closing time is eased by this share of itself. */
const TIME_SLACK = 1e-13;

export function eased(time: number): number {
  return time + TIME_SLACK * Math.abs(time);
}

/** The times between each stop's windows. */
export class Gaps {
  /** Whether any stop has several windows. */
  readonly exist: boolean;
  /** Stop s is shut from `times[i]` to `times[i + 1]`, for every second i from `offsets[s]` up to the next offset. */
  private readonly times: Float64Array;
  private readonly offsets: Int32Array;

  constructor(stops: Stop[]) {
    const times: number[] = [];
    this.offsets = new Int32Array(stops.length + 1);
    stops.forEach(({ windows }, stop) => {
      for (let at = 1; at < windows.length; at++) times.push(eased(windows[at - 1][1]), windows[at][0]);
      this.offsets[stop + 1] = times.length;
    });
    this.times = Float64Array.from(times);
    this.exist = times.length > 0;
  }

  /** The first moment from `time` on that is in none of the stop's gaps. */
  reopening(stop: number, time: number): number {
    const { times, offsets } = this;
    for (let gap = offsets[stop]; gap < offsets[stop + 1] && times[gap] < time; gap += 2)
      if (time < times[gap + 1]) return times[gap + 1];
    return time;
  }

  /** The last such moment up to `time`. */
  lastOpen(stop: number, time: number): number {
    const { times, offsets } = this;
    for (let gap = offsets[stop]; gap < offsets[stop + 1] && times[gap] < time; gap += 2)
      if (time < times[gap + 1]) return times[gap];
    return time;
  }

  /** When the next gap from `time` on begins, or `close` if there is none. */
  closing(stop: number, time: number, close: number): number {
    const { times, offsets } = this;
    for (let gap = offsets[stop]; gap < offsets[stop + 1]; gap += 2)
      if (time <= times[gap]) return times[gap];
    return close;
  }
}
