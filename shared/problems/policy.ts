import type { InstanceData } from "../graph/instance-data.ts";
import type { NetworkSize, Observation, ObservationShape } from "../nn/observation.ts";
import type { Random } from "../support/random.ts";

/** A problem as the network meets it: a solution built one action at a time. */
export interface Policy<Instance> extends ObservationShape {
  /** Stored weights must keep working, so raise it only with a migration in `loadModel`, such as zero weights for new inputs. */
  featureVersion: number;
  start(instance: Instance): Environment;
  /** What a construction will involve, to price it before it runs. */
  size(instance: Instance): EpisodeSize;
  recipe: Recipe;
  /** The greedy rules that a network is measured against, the strongest first. "classical" is the solver's own start. */
  rivals: Record<string, "classical" | ((instance: never) => Int32Array)>;
}

interface Family {
  /** How often the default mix draws it. 0: only when asked for by name. */
  share: number;
  generate(random: Random, size: number): InstanceData;
}

/** How a problem is trained unless the user says otherwise. */
export interface Recipe extends NetworkSize {
  families: Record<string, Family>;
  /** Of generated instances, in nodes, cities, or sets plus elements. Larger ones of the user's are cut. */
  sizes: [least: number, most: number];
  /** Counted work that the search gets to demonstrate an instance, for each 100 of its size. */
  teacherMs: number;
}

export interface EpisodeSize {
  /** Nodes and directed edges of the first observation, which is the largest. */
  nodes: number;
  edges: number;
  /** Whether observations carry edge weights. */
  weighted: boolean;
  /** How many such observations the whole construction adds up to. */
  fullPasses: number;
  passes: number;
  /** Counted work of the environment's own steps. */
  stepNs: number;
}

/** Actions are numbered `node * actionsPerNode + choice`, over the nodes of the last observation. */
export interface Environment {
  readonly done: boolean;
  /** The nodes, cities or sets chosen so far, in order. */
  readonly picks: readonly number[];
  observe(): Observation;
  /** How many actions may be taken on the last observation: more than one keeps large instances fast. */
  readonly actionsPerPass: number;
  /** Whether the steps since the last observation have changed what that action meant. */
  isStale(action: number): boolean;
  /** Returns the reward: the objective's improvement, in a unit that suits the instance. */
  step(action: number): number;
  /**
   * For each action of the last observation: 0 if it leads away from the given solution, and otherwise
   * how much imitation should favour it, usually 1.
   */
  agreement(solution: Int32Array): Float32Array;
  solution(): Int32Array;
}

/**
 * A pass may act on one in `spacing` of the nodes that are left. The nodes left then shrink
 * geometrically, and a construction costs a fixed number of full passes at any size.
 */
export function actionsAmong(nodesLeft: number, spacing: number): number {
  return Math.ceil(nodesLeft / spacing);
}

/** How many passes `actionsAmong` takes to act on every one of `nodes`. */
export function passesOver(nodes: number, spacing: number): number {
  return nodes <= spacing ? nodes : spacing * (1 + Math.log(nodes / spacing));
}
