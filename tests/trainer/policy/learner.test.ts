import { beforeAll, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { qNetworkShapes } from "../../../shared/nn/structure2vec.ts";
import { PROBLEMS } from "../../../shared/problems/index.ts";
import { Random } from "../../../shared/support/random.ts";
import { Learner } from "../../../trainer/policy/learner.ts";
import { generatedSource, holdOut } from "../../../trainer/policy/source.ts";
import { randomParameters } from "../../../trainer/runtime/parameters.ts";
import { mean } from "../../../trainer/runtime/statistics.ts";

beforeAll(startNodeBackend);

function shortRun(rounds, schedule) {
  const size = { width: 16, rounds: 2 };
  const source = generatedSource("mvc", "assorted", [12, 20]);
  const learner = new Learner({ source, size, seed: 1 });
  const validation = learner.reference(holdOut(source, 60, new Random(2)).validation);
  const parameters = randomParameters(qNetworkShapes({ ...PROBLEMS.mvc.policy, ...size }), new Random(0));
  const before = mean(learner.validate(parameters, validation));
  for (let round = 0; round < rounds; round++)
    learner.trainRound(parameters, { learningRate: 3e-3, ...schedule });
  return { before, after: mean(learner.validate(parameters, validation)), parameters };
}

const IMITATION = { epsilon: 0, demonstrations: 1, qLearning: false };

test.for([
  ["Q-learning alone", 20, { epsilon: 0.3, demonstrations: 0, qLearning: true }],
  ["imitation alone", 4, IMITATION],
])("a short seeded run of %s beats the untrained network", ([, rounds, schedule]) => {
  const { before, after } = shortRun(rounds, schedule);
  expect(before).toBeGreaterThan(1.1);
  expect(after).toBeLessThan(1.03);
});

test("one seed gives one set of weights", () => {
  expect(shortRun(1, IMITATION).parameters).toEqual(shortRun(1, IMITATION).parameters);
});
