import { Worklist } from "./worklist.ts";

/** Keeps a search's best solution at the price of what changed since the last one, not of its size. */
export class Incumbent {
  private readonly best: Uint8Array;
  private readonly changed: Worklist;

  /** Writes to `best`, which the search starts from. */
  constructor(best: Uint8Array) {
    this.best = best;
    this.changed = new Worklist(best.length);
  }

  touch(item: number): void {
    this.changed.push(item);
  }

  save(current: Uint8Array): void {
    while (this.changed.size > 0) {
      const item = this.changed.pop();
      this.best[item] = current[item];
    }
  }
}
