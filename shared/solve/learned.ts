import FlatQueue from "flatqueue";
import { type Model, tensorsOf } from "../nn/model.ts";
import type { NetworkSize, Observation, ObservationShape } from "../nn/observation.ts";
import { outputIndex, qOutputs } from "../nn/structure2vec.ts";
import type { Environment, EpisodeSize, Policy } from "../problems/policy.ts";
import type { Solution } from "../problems/problem.ts";
import { Work } from "../support/work.ts";

/** Counted work of a pass: a layer's fixed cost, a multiply-add, and one number sent along an edge. */
const LAYER_NS = 8_000;
const MULTIPLY_NS = 0.075;
const MESSAGE_NS = 0.35;
/** Building one node's and one edge's part of an observation. */
const NODE_NS = 200;
const EDGE_NS = 20;

export interface Construction {
  solution: Solution;
  /** The nodes, cities or sets that the network chose, in order. */
  picks: Int32Array;
}

export function sizeOf({ architecture }: Pick<Model, "architecture">): NetworkSize {
  return { width: Number(architecture.width), rounds: Number(architecture.rounds) };
}

/** What a construction will spend, roughly, without running it. */
export function learnedCostMs<Instance>(policy: Policy<Instance>, instance: Instance, model: Model): number {
  const size = policy.size(instance);
  const totals = { ...size, nodes: size.nodes * size.fullPasses, edges: size.edges * size.fullPasses };
  return (passesNs({ ...policy, ...sizeOf(model) }, totals) + size.stepNs) / 1e6;
}

/** The network's greedy policy, alone. null if `work` runs out first, since `learnedCostMs` is an estimate. */
export function constructWithin<Instance>(
  policy: Policy<Instance>,
  instance: Instance,
  model: Model,
  work: Work,
): Construction | null {
  const network = { ...policy, ...sizeOf(model), tensors: tensorsOf(model) };
  const environment = policy.start(instance);
  work.spend(policy.size(instance).stepNs);
  while (!environment.done) {
    if (work.exhausted) return null;
    const observation = environment.observe();
    actGreedily(network, environment, observation, qOutputs(network, [observation])[0]);
    const { nodeCount: nodes, neighbours, edgeWeights } = observation;
    work.spend(
      passesNs(network, { passes: 1, nodes, edges: neighbours.length, weighted: edgeWeights !== null }),
    );
  }
  return { solution: environment.solution(), picks: Int32Array.from(environment.picks) };
}

/** `constructWithin`, at any cost. */
export function constructLearned<Instance>(
  policy: Policy<Instance>,
  instance: Instance,
  model: Model,
): Construction {
  return constructWithin(policy, instance, model, new Work(Number.POSITIVE_INFINITY)) as Construction;
}

/** Takes the best actions of one pass, skipping those that an earlier one has touched. */
export function actGreedily(
  shape: ObservationShape,
  environment: Environment,
  observation: Observation,
  outputs: Float32Array,
): { action: number; reward: number } {
  const ranking = new FlatQueue<number>();
  for (let action = 0; action < observation.actorCount * shape.actionsPerNode; action++) {
    ranking.push(action, -outputs[outputIndex(shape, action)]);
  }
  const best = ranking.peek() ?? 0;
  let reward = 0;
  for (let left = environment.actionsPerPass; left > 0 && !environment.done; left--) {
    const action = ranking.pop();
    if (action !== undefined && !environment.isStale(action)) reward += environment.step(action);
  }
  return { action: best, reward };
}

/** `nodes` and `edges` are summed over the passes. */
function passesNs(
  { relations, featureCount, width, rounds }: ObservationShape & NetworkSize,
  { passes, nodes, edges, weighted }: Pick<EpisodeSize, "passes" | "nodes" | "edges" | "weighted">,
): number {
  const multiplies = width * (featureCount + width * (rounds * (relations + 1) + 2));
  const messages = rounds * width * (edges + nodes) * (weighted ? 3 : 1);
  const features = nodes * NODE_NS + edges * EDGE_NS;
  return (
    passes * (rounds + 4) * LAYER_NS + nodes * multiplies * MULTIPLY_NS + messages * MESSAGE_NS + features
  );
}
