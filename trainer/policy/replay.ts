import type { Observation } from "../../shared/nn/observation.ts";
import type { Random } from "../../shared/support/random.ts";

export interface Transition {
  observation: Observation;
  action: number;
  /** The rewards of this pass and the next n - 1. Nothing is discounted. */
  reward: number;
  /** The state n passes later, or null if the episode had ended. */
  later: Observation | null;
  /** Which actions led towards the search's solution, if the episode was a demonstration. */
  agreement: Float32Array | null;
}

/** Keeps the newest transitions, and samples them uniformly. */
export class Replay {
  private readonly transitions: Transition[] = [];
  private readonly capacity: number;
  private added = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  add(transition: Transition): void {
    this.transitions[this.added++ % this.capacity] = transition;
  }

  sample(count: number, random: Random): Transition[] {
    return Array.from({ length: count }, () => random.pick(this.transitions));
  }
}
