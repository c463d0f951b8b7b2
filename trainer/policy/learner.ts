import * as tf from "@tensorflow/tfjs-core";
import { type Parameters, toTensors } from "../../shared/nn/model.ts";
import type { NetworkSize } from "../../shared/nn/observation.ts";
import { type QNetwork, qForward, qOutputs } from "../../shared/nn/structure2vec.ts";
import { type PolicyProblem, PROBLEMS } from "../../shared/problems/index.ts";
import { actGreedily } from "../../shared/solve/learned.ts";
import { Random } from "../../shared/support/random.ts";
import { Adam } from "../runtime/adam.ts";
import { lossAndGradients } from "../runtime/gradients.ts";
import { type Episode, playEpisodes, runBatched } from "./episodes.ts";
import { type Example, inputOf, objectiveOf, type ReferencedExample, ratioOf } from "./example.ts";
import { batchLoss, stateValue } from "./loss.ts";
import { sizeOfData } from "./pieces.ts";
import { Replay, type Transition } from "./replay.ts";
import { drawExample, nothingToLearn, type Source } from "./source.ts";
import { type Searched, search } from "./teacher.ts";

/** A round plays this many episodes side by side, then takes this many gradient steps. */
const EPISODES_PER_ROUND = 16;
export const STEPS_PER_ROUND = 32;
const BATCH_SIZE = 16;
const REPLAY_CAPACITY = 20_000;
const N_STEP = 5;
/** The search gets this many times its teaching budget to set a validation reference. */
const REFERENCE_EFFORT = 8;
const MAX_FAILED_DRAWS = 200;

export interface LearnerSetup {
  source: Source;
  size: NetworkSize;
  seed: number;
}

/** What changes over a run. */
export interface Schedule {
  learningRate: number;
  epsilon: number;
  /** The share of episodes that follow a solution of the search. */
  demonstrations: number;
  /** False during the warm start, which only imitates. */
  qLearning: boolean;
}

/** One core's share of a run, with its own episodes, replay memory and optimiser. */
export class Learner {
  private readonly setup: LearnerSetup;
  private readonly problem: PolicyProblem;
  private readonly random: Random;
  private readonly replay = new Replay(REPLAY_CAPACITY);
  private readonly adam = new Adam();

  constructor(setup: LearnerSetup) {
    this.setup = setup;
    this.problem = PROBLEMS[setup.source.problem];
    this.random = new Random(setup.seed);
  }

  /** Changes the parameters in place. */
  trainRound(parameters: Parameters, schedule: Schedule): void {
    const { random, replay } = this;
    // The round's first weights both act and serve as its target network.
    this.withNetwork(parameters, (target) => {
      const episodes = Array.from({ length: EPISODES_PER_ROUND }, () => this.newEpisode(schedule));
      const exploration = { epsilon: schedule.epsilon, nStep: N_STEP, random };
      for (const transition of playEpisodes(target, episodes, exploration)) replay.add(transition);

      for (let step = 0; step < STEPS_PER_ROUND; step++) {
        const batch = replay.sample(BATCH_SIZE, random);
        const observations = batch.map(({ observation }) => observation);
        const { gradients } = lossAndGradients(
          parameters,
          (tensors) => qForward({ ...target, tensors }, observations),
          batchLoss(target, batch, schedule.qLearning ? nStepTargets(target, batch) : null),
        );
        this.adam.step(parameters, gradients, schedule.learningRate);
      }
    });
  }

  /** Gives each example the objective that a longer search reaches, and drops those with none. */
  reference(examples: Example[]): ReferencedExample[] {
    return examples.flatMap((example) => {
      const found = this.search(example, REFERENCE_EFFORT, 0);
      return found ? { ...example, reference: found.objective } : [];
    });
  }

  /** The greedy policy's ratio to each reference. */
  validate(parameters: Parameters, examples: ReferencedExample[]): number[] {
    const { problem } = this;
    const environments = examples.map((example) => problem.policy.start(problem.build(inputOf(example))));
    this.withNetwork(parameters, (network) => {
      for (let first = 0; first < examples.length; first += EPISODES_PER_ROUND) {
        const batch = environments.slice(first, first + EPISODES_PER_ROUND);
        runBatched(network, batch, (at, observation, outputs) =>
          actGreedily(network, batch[at], observation, outputs),
        );
      }
    });
    return examples.map((example, at) =>
      ratioOf(problem, objectiveOf(problem, example, environments[at].solution()), example.reference),
    );
  }

  /** Skips instances that leave nothing to choose or have no known solution. */
  private newEpisode({ demonstrations }: Schedule): Episode {
    const { random } = this;
    const isDemonstrated = random.float() < demonstrations;
    for (let draw = 0; draw < MAX_FAILED_DRAWS; draw++) {
      const example = drawExample(this.setup.source, random);
      const found = this.search(example, isDemonstrated ? 1 : 0, random.below(2 ** 30));
      if (!found) continue;
      const environment = this.problem.policy.start(found.instance);
      if (!environment.done) return { environment, demonstration: isDemonstrated ? found.solution : null };
    }
    throw nothingToLearn();
  }

  private search(example: Example, effort: number, seed: number): Searched | null {
    const { problem } = this.setup.source;
    return search(
      problem,
      example,
      (effort * PROBLEMS[problem].policy.recipe.teacherMs * sizeOfData(example.data)) / 100,
      seed,
    );
  }

  private withNetwork<Result>(parameters: Parameters, use: (network: QNetwork) => Result): Result {
    const tensors = toTensors(parameters);
    try {
      return use({ ...this.problem.policy, ...this.setup.size, tensors });
    } finally {
      tf.dispose(tensors);
    }
  }
}

/** The next n rewards, plus the target network's best Q after them. */
function nStepTargets(target: QNetwork, batch: Transition[]): number[] {
  const laters = batch.flatMap(({ later }) => later ?? []);
  const outputs = laters.length > 0 ? qOutputs(target, laters) : [];
  let next = 0;
  return batch.map(({ reward, later }) => reward + (later ? stateValue(target, outputs[next++]) : 0));
}
