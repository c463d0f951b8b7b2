import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, describe, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { toTensors } from "../../../shared/nn/model.ts";
import { qForward, qNetworkShapes, qOutputs } from "../../../shared/nn/structure2vec.ts";
import { POLICY_PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { Random } from "../../../shared/support/random.ts";
import { batchLoss } from "../../../trainer/policy/loss.ts";
import { lossAndGradients } from "../../../trainer/runtime/gradients.ts";
import { randomParameters } from "../../../trainer/runtime/parameters.ts";
import { solvedExamples } from "../../trainer/policy/examples.ts";

beforeAll(startNodeBackend);

describe.for(POLICY_PROBLEM_NAMES)("the %s network", (name) => {
  const { policy } = PROBLEMS[name];
  const shape = { ...policy, width: 8, rounds: 2 };
  const random = new Random(3);
  const parameters = randomParameters(qNetworkShapes(shape), random);
  // Zero biases would put a dead node exactly on a ReLU's kink.
  for (const { values } of Object.values(parameters))
    values.set(values.map((value) => value + random.normal() / 20));
  const batch = solvedExamples(name, 3, [20, 30]).map(({ instance, solution }) => {
    const environment = policy.start(instance);
    environment.observe();
    environment.step(0);
    return { observation: environment.observe(), agreement: environment.agreement(solution), action: 1 };
  });
  const observations = batch.map(({ observation }) => observation);

  test("runs on wasm, and gives each observation the same outputs alone as in a batch", () => {
    const network = { ...shape, tensors: toTensors(parameters) };
    const together = qOutputs(network, observations);
    observations.forEach((observation, at) => {
      const [alone] = qOutputs(network, [observation]);
      expect([...together[at]]).toEqual(Array.from(alone, (output) => expect.closeTo(output, 4)));
    });
    expect(tf.getBackend()).toBe("wasm");
  });

  test("gives the same numbers in training as in service, and service leaves nothing in the backend", () => {
    const network = { ...shape, tensors: toTensors(parameters) };
    const held = tf.backend().numDataIds();
    const served = qOutputs(network, observations).flatMap((outputs) => [...outputs]);
    expect(tf.backend().numDataIds()).toBe(held);
    expect(served).toEqual([...tf.tidy(() => qForward(network, observations)).dataSync()]);
  });

  test.for([
    ["Q-learning", batch.map((transition) => ({ ...transition, agreement: null })), [-3, 0.2, 1]],
    ["imitation", batch, null],
  ])("has the %s gradients that finite differences give, and leaks no tensor", ([, transitions, targets]) => {
    const forward = (tensors) => qForward({ ...shape, tensors }, observations);
    const measure = (at) => lossAndGradients(at, forward, batchLoss(shape, transitions, targets));
    const tensorsBefore = tf.memory().numTensors;
    const { gradients } = measure(parameters);
    const step = 3e-4;
    for (const [tensor, { shape, values }] of Object.entries(parameters)) {
      const norm = Math.hypot(...gradients[tensor]);
      expect(norm, tensor).toBeGreaterThan(0);
      // Along the claimed gradient, the loss must rise at the rate of its norm.
      const lossAt = (distance) => {
        const moved = values.map((value, at) => value + (distance * gradients[tensor][at]) / norm);
        return measure({ ...parameters, [tensor]: { shape, values: moved } }).loss;
      };
      expect((lossAt(step) - lossAt(-step)) / (2 * step) / norm, tensor).toBeCloseTo(1, 1);
    }
    expect(tf.memory().numTensors).toBe(tensorsBefore);
  });
});
