import type { SearchState } from "../problems/stage.ts";
import type { Meter } from "../support/work.ts";

/** How far a search has come. A value that it does not have yet is null. */
export interface Progress {
  /** Of the budget or the time limit, from 0 to 1. */
  fraction: number;
  objective: number | null;
  bound: number | null;
}

export interface Watch {
  /** Called about five times a second while the search runs. */
  onProgress?(progress: Progress): void;
  /** Ends the search early. The answer is then the best one so far. */
  signal?: AbortSignal;
}

/** What a runtime with a running clock offers a search. A Worker has none. */
export interface Host {
  /** In milliseconds. */
  now(): number;
  onProgress?(progress: Progress): void;
  /** Once true, the search ends with the best solution that it has. */
  shouldStop?(): boolean;
}

/** The clock is read after this much counted work, which costs under 1% of the time. */
const READING_NS = 20_000;
const REPORT_MS = 200;

/**
 * Watches a search by the wall clock. Without a time limit it books counted work unchanged, so the
 * answer is the same as unwatched. With one, the budget runs out by the deadline at the latest, and
 * every stage's share and cooling schedule follow.
 */
export class Clock implements Meter {
  stopped = false;
  private readonly host: Host;
  private readonly plan: Plan;
  private readonly watched: () => SearchState | null;
  private readonly startedAt: number;
  private reportedAt: number;
  private countedNs = 0;
  private readAtNs = 0;
  private bookedNs = 0;

  constructor(host: Host, plan: Plan, watched: () => SearchState | null) {
    this.host = host;
    this.plan = plan;
    this.watched = watched;
    this.startedAt = host.now();
    this.reportedAt = this.startedAt;
  }

  spend(nanoseconds: number): number {
    const { budgetMs, wallMs, counted } = this.plan;
    this.countedNs += nanoseconds;
    const elapsedMs = this.countedNs - this.readAtNs < READING_NS ? 0 : this.read();
    if (wallMs === undefined) return nanoseconds;
    const dueNs = Math.max(counted ? this.countedNs : 0, (1e6 * budgetMs * elapsedMs) / wallMs);
    const booked = Math.max(0, dueNs - this.bookedNs);
    this.bookedNs += booked;
    return booked;
  }

  private read(): number {
    const { host, plan } = this;
    const now = host.now();
    const elapsedMs = now - this.startedAt;
    this.readAtNs = this.countedNs;
    // The deadline also ends work that may overdraw a counted budget, such as the search for any tour at all.
    this.stopped ||= elapsedMs >= (plan.wallMs ?? Number.POSITIVE_INFINITY) || (host.shouldStop?.() ?? false);
    if (host.onProgress && now - this.reportedAt >= REPORT_MS) {
      this.reportedAt = now;
      const state = this.watched();
      const fraction = Math.min(
        1,
        (plan.wallMs === undefined ? this.countedNs : this.bookedNs) / 1e6 / plan.budgetMs,
      );
      host.onProgress({ fraction, objective: finite(state?.value), bound: finite(state?.bound) });
    }
    return elapsedMs;
  }
}

export interface Plan {
  /** The size of the budget that the search shares out. */
  budgetMs: number;
  /** The wall time in which all of it is used up. */
  wallMs?: number;
  /** Whether counted work uses it up too. */
  counted: boolean;
}

function finite(value: number | undefined): number | null {
  return Number.isFinite(value) ? (value as number) : null;
}
