/** A search is a schedule of named stages, which all work on one state. */
import type { Random } from "../support/random.ts";
import type { Work } from "../support/work.ts";

/**
 * What the runner sees of a search. Both numbers are for the whole instance and in the caller's units,
 * even while a stage works on one component, and are infinite until there is one. They are also read
 * while a stage runs, to show progress, so reading them changes nothing and charges nothing.
 */
export interface SearchState {
  /** The objective of the best solution so far. */
  readonly value: number;
  readonly bound: number;
  /** Nothing is left to gain here, so the rest of the schedule is skipped. */
  readonly closed: boolean;
  /** How much dearer than its charge each step is on this instance, through cache misses. Default 1. */
  readonly slowdown?: number;
  /**
   * What a strategy sees of the part being searched: always the same 6 to 12 names, with values that do
   * not depend on units, as logarithms where they span orders of magnitude. `size` is the natural logarithm
   * of its number of items. It is read before each step, so it samples or remembers. Stages that work on a
   * state without it take the table's values.
   */
  features?(): { size: number } & Record<string, number>;
}

/** One method: a reduction, a bound or a search. It never makes the state worse. */
export interface Stage<State, Parameters> {
  /** In the field's words, such as "edge-weighting". Reports use it, and it switches the stage off. */
  name: string;
  /** Whether the method can work on this instance. Left out, it always can. */
  applies?(state: State, parameters: Parameters, work: Work): boolean;
  run(state: State, parameters: Parameters, work: Work): void;
}

/** A stage's turn in a schedule. A stage may have several. */
export interface Step<State, Parameters> {
  stage: Stage<State, Parameters>;
  /** The fraction of the remaining work that it gets. At 0 the step is skipped. */
  share(parameters: Parameters, state: State, work: Work): number;
}

export type Schedule<State, Parameters> = readonly Step<State, Parameters>[];

/** What one request's solver is handed. */
export interface SearchContext<Parameters = Record<string, number>> {
  readonly random: Random;
  /** Read it where a value is used, and do not copy it: a strategy may change it between stages. */
  readonly parameters: Parameters;
  /** Takes the steps in order, until the state is closed or `work` is exhausted. */
  run<State extends SearchState>(schedule: Schedule<State, Parameters>, state: State, work: Work): void;
}

/** The names in some schedules, each once. */
export function stageNames(...schedules: (readonly { stage: { name: string } }[])[]): string[] {
  return [...new Set(schedules.flat().map(({ stage }) => stage.name))];
}
