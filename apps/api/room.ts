import { overloaded } from "./problem-details.ts";

const POLL_MS = 10;
/** How long a body waits for room, and how long it may hold room without a sign of life. */
const PATIENCE_MS = 30_000;

/** One request's hold on memory. */
export interface Claim {
  bytes: number;
  /** The most that it may yet come to. */
  most: number;
  since: number;
}

/**
 * Shares a number of bytes among bodies that grow as they arrive. A body may grow only if some order
 * remains in which all can finish, so half-read bodies never block each other for good. This is the
 * banker's algorithm (Dijkstra, "Cooperating Sequential Processes", 1965).
 */
export class Room {
  private readonly claims = new Set<Claim>();
  private readonly capacity: number;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  /** Polls, because a Worker ends a request that waits on nothing but another request's promise. */
  async resize(claim: Claim, bytes: number): Promise<void> {
    for (let waited = 0; !this.allows(claim, bytes); waited += POLL_MS) {
      if (waited > PATIENCE_MS)
        throw overloaded("Other large requests fill this server's memory. Try again.");
      claim.since = Date.now();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    this.claims.add(Object.assign(claim, { bytes, since: Date.now() }));
  }

  release(claim: Claim): void {
    this.claims.delete(claim);
  }

  private allows(claim: Claim, bytes: number): boolean {
    // Claims lapse, because a Worker may stop a request without running its `finally`.
    for (const other of this.claims) if (Date.now() - other.since > PATIENCE_MS) this.release(other);
    const all = [...this.claims].filter((other) => other !== claim).concat({ ...claim, bytes });
    const lack = ({ most, bytes }: Claim): number => most - bytes;
    let free = all.reduce((left, other) => left - other.bytes, this.capacity);
    for (const next of all.sort((first, second) => lack(first) - lack(second))) {
      if (lack(next) > free) return false;
      free += next.bytes;
    }
    return true;
  }
}
