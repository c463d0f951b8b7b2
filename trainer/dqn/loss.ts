import type { Observation, ObservationShape } from "../../shared/nn/observation.ts";
import { outputIndex, splitOutputs } from "../../shared/nn/structure2vec.ts";
import type { Loss } from "../runtime/gradients.ts";
import type { Transition } from "./replay.ts";

/** Outputs are logits to imitation. One of them is worth this much reward. */
const REWARD_PER_OUTPUT = Number(process.env.RPO ?? 0.2);
const TOP = Number(process.env.TOP ?? 0.3);
const TD = Number(process.env.TD ?? 0.1);

/** The best Q of a state: the sum of its nodes' shares. */
export function stateValue({ actionsPerNode }: ObservationShape, outputs: Float32Array): number {
  let value = 0;
  for (let at = actionsPerNode; at < outputs.length; at += actionsPerNode + 1) value += outputs[at];
  return value * REWARD_PER_OUTPUT;
}

/** The mean over a batch of the Q-learning error, where `targets` are given, and the imitation error. */
export function batchLoss(shape: ObservationShape, batch: Transition[], targets: number[] | null): Loss {
  const observations = batch.map(({ observation }) => observation);
  return (allOutputs, allSlopes) => {
    const outputs = splitOutputs(shape, observations, allOutputs);
    const slopes = splitOutputs(shape, observations, allSlopes);
    let loss = 0;
    batch.forEach(({ observation, action, agreement }, at) => {
      const state = { shape, observation, outputs: outputs[at], slopes: slopes[at] };
      if (targets) loss += temporalDifference(state, action, targets[at], TD / batch.length);
      if (agreement) loss += imitation(state, agreement, 1 / batch.length);
    });
    return loss;
  };
}

interface ScoredState {
  shape: ObservationShape;
  observation: Observation;
  outputs: Float32Array;
  slopes: Float32Array;
}

/** Huber's loss on Q(s, a) less its n-step target. */
function temporalDifference(state: ScoredState, action: number, target: number, weight: number): number {
  const { shape, observation, outputs, slopes } = state;
  const taken = outputIndex(shape, action);
  let best = taken;
  for (let other = 0; other < observation.actorCount * shape.actionsPerNode; other++) {
    if (outputs[outputIndex(shape, other)] > outputs[best]) best = outputIndex(shape, other);
  }
  const error = stateValue(shape, outputs) + (outputs[taken] - outputs[best]) * REWARD_PER_OUTPUT - target;
  const clipped = Math.max(-1, Math.min(1, error));
  const slope = weight * clipped * REWARD_PER_OUTPUT;
  for (let at = shape.actionsPerNode; at < slopes.length; at += shape.actionsPerNode + 1) slopes[at] += slope;
  slopes[taken] += slope;
  slopes[best] -= slope;
  return weight * clipped * (error - clipped / 2);
}

/** Cross-entropy between each action's advantage, read as a logit, and whether the action agrees. */
function imitation({ shape, outputs, slopes }: ScoredState, agreement: Float32Array, weight: number): number {
  const actionWeight = weight / agreement.length;
  let loss = 0;
  let top = Number.NEGATIVE_INFINITY;
  agreement.forEach((agrees, action) => {
    const at = outputIndex(shape, action);
    const logit = outputs[at];
    top = Math.max(top, logit);
    const sign = agrees > 0 ? -1 : 1;
    const favour = actionWeight * (agrees || 1);
    slopes[at] += (favour * sign) / (1 + Math.exp(-sign * logit));
    loss += favour * (Math.max(sign * logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))));
  });
  const odds = Float64Array.from(agreement, (_, action) =>
    Math.exp(outputs[outputIndex(shape, action)] - top),
  );
  let all = 0;
  let agreeing = 0;
  odds.forEach((value, action) => {
    all += value;
    agreeing += value * agreement[action];
  });
  if (agreeing === 0) return loss;
  odds.forEach((value, action) => {
    slopes[outputIndex(shape, action)] +=
      TOP * weight * (value / all - (value * agreement[action]) / agreeing);
  });
  return loss + TOP * weight * Math.log(all / agreeing);
}
