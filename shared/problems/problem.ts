import type { InstanceData } from "../graph/instance-data.ts";
import type { Namer } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import type { Random } from "../support/random.ts";
import type { Work } from "../support/work.ts";
import type { Contract } from "./contract.ts";
import type { ParameterTable } from "./parameters.ts";
import type { Policy } from "./policy.ts";
import type { SearchContext } from "./stage.ts";

/** The usual solution, as dense indices: a cover, one side of a cut, a visiting order, or chosen sets. */
export type Solution = Int32Array;

/** A request's instance with the ids taken out. A problem may add to it. The namers serve messages only. */
export interface Input {
  data: InstanceData;
  /** Names what solutions list: a node, a city or a set. */
  nameItem: Namer;
  nameElement: Namer;
}

/** What a problem asks for, whatever solves it. */
export interface Statement<Given = Input, Found = Solution> {
  name: string;
  title: string;
  sense: "min" | "max";
  contract: Contract<Given, Found>;
  /** Judges a solution by the caller's own numbers, sharing no code with the solver. */
  check(input: Given, solution: Found): Verdict;
}

/** A problem with a solver of its own. This is all that the rest of the program knows of it. */
export interface Problem<Instance = unknown, Given = Input, Found = Solution>
  extends Statement<Given, Found> {
  /** Throws an EdgewiseError if the data is of the wrong kind or plainly has no solution. */
  build(input: Given, limits?: Limits): Instance;
  defaultBudgetMs(instance: Instance): number;
  parameters: ParameterTable;
  /** The names of the stages that its schedules hold. */
  stages: readonly string[];
  /** Reduces the instance, as far as `work` allows, and readies a search of what is left. */
  solver(instance: Instance, work: Work, context: SearchContext): Solver<Instance, Found>;
  /** Seeded request bodies by the name of their structure, to tune and train on. `size` counts items, roughly. */
  generators: Record<string, (random: Random, size: number) => object>;
  /** How a network builds a solution, if one can. */
  policy?: Policy<Instance>;
}

/** A problem that is another in disguise. It shares that one's solver and models. */
export interface Translation<Given = Input> extends Statement<Given> {
  base: Problem;
  translate(input: Given, limits: Limits): Translated;
}

export interface Translated {
  input: Input;
  toBase(solution: Solution): Solution;
  fromBase(solution: Solution): Solution;
  /** From an objective or a bound of the base problem to this one's. */
  valueFrom(baseValue: number): number;
  /** From the network's picks to this problem's items, where the two are numbered differently. */
  picksFrom?(picks: Int32Array): Int32Array;
}

export type AnyProblem = Statement<Input, unknown> & (Problem<unknown, Input, unknown> | Translation);

/**
 * `unfound` marks a fault that no heuristic can promise to avoid, such as a tour over a missing arc.
 * `shortfall` is compared before the objective, and less is better: required stops left unserved, say.
 */
export type Verdict = { objective: number; shortfall?: number } | { fault: string; unfound?: boolean };

export interface SearchResult<Found = Solution> {
  solution: Found;
  proven: boolean;
  /**
   * A bound on the whole instance, if the search has one. With `proven` it is the optimum as the solver
   * reckons it, and the proof counts only if the checked objective agrees.
   */
  bound?: number;
  /** The solver's own construction beat the start that it was given, and the search set out from that. */
  replacedStart?: boolean;
}

/**
 * One request's search. `bound` and `search` get the same start, so it may keep what one learned for the
 * other. Solutions are the kernel's.
 */
export interface Solver<Instance, Found = Solution> {
  /** What the reductions left. The network builds its start on this. */
  kernel: Instance;
  /** The hand-written start. */
  construct(work: Work): Found;
  /** A proven bound on the whole instance, or null. Takes only its own share of `work`. */
  bound(start: Found, work: Work): number | null;
  /** Never worse than `start`. Stops when `work` is exhausted or the solution is proven optimal. */
  search(start: Found, work: Work): SearchResult<Found>;
  /** From a solution of the kernel to one of the whole instance. */
  lift(solution: Found): Found;
  /** From a solution of the whole instance to one of the kernel. */
  project(solution: Found): Found;
}
