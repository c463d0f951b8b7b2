/** Is told of each charge, and returns the nanoseconds to book for it. */
export interface Meter {
  spend(nanoseconds: number): number;
  /** Once true, no budget below it has anything left. */
  readonly stopped: boolean;
}

const NEVER_STOPPED = { stopped: false };

/**
 * A budget of counted work. A deployed Worker's clock stands still while it computes, so code calls
 * `spend` with what each step is known to cost, in nanoseconds of one current server core. On Node a
 * `Meter` may book wall time instead, so a search must plan by `remainingMs` as it goes.
 */
export class Work {
  private spentNs = 0;
  private readonly limitNs: number;
  private readonly parent: Work | Meter | null;
  private readonly slowdown: number;
  private readonly root: Pick<Meter, "stopped">;

  /** Each charge also counts in `parent`, `slowdown` times over. */
  constructor(budgetMs: number, parent: Work | Meter | null = null, slowdown = 1) {
    this.limitNs = budgetMs * 1e6;
    this.parent = parent;
    this.slowdown = slowdown;
    this.root = parent instanceof Work ? parent.root : (parent ?? NEVER_STOPPED);
  }

  spend(nanoseconds: number): number {
    const charged = nanoseconds * this.slowdown;
    const bookedAbove = this.parent ? this.parent.spend(charged) : charged;
    const booked = bookedAbove === charged ? nanoseconds : bookedAbove / this.slowdown;
    this.spentNs += booked;
    return booked;
  }

  get exhausted(): boolean {
    return this.spentNs >= this.limitNs || this.root.stopped;
  }

  get usedMs(): number {
    return this.spentNs / 1e6;
  }

  get remainingMs(): number {
    return this.root.stopped ? 0 : Math.max(0, this.limitNs - this.spentNs) / 1e6;
  }

  /** A budget of `fraction` of what is left, whose spending also counts here. */
  share(fraction: number): Work {
    return new Work(fraction === 0 ? 0 : this.remainingMs * fraction, this);
  }

  /** What is left, for code whose steps cost `slowdown` times what it charges. */
  slowed(slowdown: number): Work {
    return slowdown === 1 ? this : new Work(this.remainingMs / slowdown, this, slowdown);
  }
}
