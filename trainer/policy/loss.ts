import type { Observation, ObservationShape } from "../../shared/nn/observation.ts";
import { outputIndex, splitOutputs } from "../../shared/nn/structure2vec.ts";
import type { Loss } from "../runtime/gradients.ts";
import type { Transition } from "./replay.ts";

/** Outputs are logits to imitation. One of them is worth this much reward. */
const REWARD_PER_OUTPUT = 0.2;
/** Beside the loss on every action, one on the first choice alone, which is all that the policy takes. */
const FIRST_CHOICE_WEIGHT = 0.3;
/** Divided by the node count, since a state's value adds up over its nodes and imitation averages. */
const Q_WEIGHT = 0.3;

/** The best Q of a state: the sum of its nodes' shares. */
export function stateValue({ actionsPerNode }: ObservationShape, outputs: Float32Array): number {
  let value = 0;
  for (let at = actionsPerNode; at < outputs.length; at += actionsPerNode + 1) value += outputs[at];
  return value * REWARD_PER_OUTPUT;
}

/** The mean over a batch of the Q-learning error, where `targets` are given, and the imitation error. */
export function batchLoss(shape: ObservationShape, batch: Transition[], targets: number[] | null): Loss {
  const observations = batch.map(({ observation }) => observation);
  return (allOutputs, allGradients) => {
    const outputs = splitOutputs(shape, observations, allOutputs);
    const gradients = splitOutputs(shape, observations, allGradients);
    let loss = 0;
    batch.forEach(({ observation, action, agreement }, at) => {
      const state = { shape, observation, outputs: outputs[at], gradients: gradients[at] };
      if (targets)
        loss += temporalDifference(
          state,
          action,
          targets[at],
          Q_WEIGHT / observation.nodeCount / batch.length,
        );
      if (!agreement) return;
      loss += everyActionError(state, agreement, 1 / agreement.length / batch.length);
      loss += firstChoiceError(state, agreement, FIRST_CHOICE_WEIGHT / batch.length);
    });
    return loss;
  };
}

interface ScoredState {
  shape: ObservationShape;
  observation: Observation;
  outputs: Float32Array;
  gradients: Float32Array;
}

/** Huber's loss on Q(s, a) less its n-step target. */
function temporalDifference(state: ScoredState, action: number, target: number, weight: number): number {
  const { shape, observation, outputs, gradients } = state;
  const taken = outputIndex(shape, action);
  let best = taken;
  for (let other = 0; other < observation.actorCount * shape.actionsPerNode; other++) {
    if (outputs[outputIndex(shape, other)] > outputs[best]) best = outputIndex(shape, other);
  }
  const error = stateValue(shape, outputs) + (outputs[taken] - outputs[best]) * REWARD_PER_OUTPUT - target;
  const clipped = Math.max(-1, Math.min(1, error));
  const gradient = weight * clipped * REWARD_PER_OUTPUT;
  for (let at = shape.actionsPerNode; at < gradients.length; at += shape.actionsPerNode + 1)
    gradients[at] += gradient;
  gradients[taken] += gradient;
  gradients[best] -= gradient;
  return weight * clipped * (error - clipped / 2);
}

/** Cross-entropy between each action's advantage, read as a logit, and whether the action agrees. */
function everyActionError(
  { shape, outputs, gradients }: ScoredState,
  agreement: Float32Array,
  weight: number,
): number {
  let loss = 0;
  agreement.forEach((favour, action) => {
    const at = outputIndex(shape, action);
    const [sign, share] = favour > 0 ? [-1, weight * favour] : [1, weight];
    const wrongness = sign * outputs[at];
    gradients[at] += (share * sign) / (1 + Math.exp(-wrongness));
    loss += share * (Math.max(wrongness, 0) + Math.log1p(Math.exp(-Math.abs(wrongness))));
  });
  return loss;
}

/** Less the log of the favour that a softmax over the advantages can expect. */
function firstChoiceError(
  { shape, outputs, gradients }: ScoredState,
  agreement: Float32Array,
  weight: number,
): number {
  const odds = new Float64Array(agreement.length).map((_, action) => outputs[outputIndex(shape, action)]);
  const top = odds.reduce((largest, logit) => Math.max(largest, logit));
  let all = 0;
  let favoured = 0;
  for (let action = 0; action < odds.length; action++) {
    odds[action] = Math.exp(odds[action] - top);
    all += odds[action];
    favoured += odds[action] * agreement[action];
  }
  if (favoured === 0) return 0;
  odds.forEach((value, action) => {
    gradients[outputIndex(shape, action)] += weight * value * (1 / all - agreement[action] / favoured);
  });
  return weight * Math.log(all / favoured);
}
