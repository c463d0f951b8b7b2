import type { Observation } from "../../shared/nn/observation.ts";
import { outputIndex, type QNetwork, qOutputs } from "../../shared/nn/structure2vec.ts";
import type { Environment } from "../../shared/problems/policy.ts";
import type { Solution } from "../../shared/problems/problem.ts";
import { actGreedily } from "../../shared/solve/learned.ts";
import type { Random } from "../../shared/support/random.ts";
import type { Transition } from "./replay.ts";

/** Larger than any advantage, so that a raised action is taken first. */
const PREFERENCE = 1e4;

export interface Episode {
  environment: Environment;
  /** If given, the network chooses only among the actions that lead towards this solution. */
  demonstration: Solution | null;
}

export interface Exploration {
  /** The chance that a pass of a free episode begins with a random action. */
  epsilon: number;
  /** How many passes' rewards a target adds up before it turns to the target network. */
  nStep: number;
  random: Random;
}

/** Runs all the environments to their ends, with one forward pass for all of them at each step. */
export function runBatched(
  network: QNetwork,
  environments: Environment[],
  act: (index: number, observation: Observation, outputs: Float32Array) => void,
): void {
  for (;;) {
    const running = [...environments.keys()].filter((index) => !environments[index].done);
    if (running.length === 0) return;
    const observations = running.map((index) => environments[index].observe());
    const outputs = qOutputs(network, observations);
    for (const [at, index] of running.entries()) act(index, observations[at], outputs[at]);
  }
}

export function playEpisodes(network: QNetwork, episodes: Episode[], exploration: Exploration): Transition[] {
  const { epsilon, nStep, random } = exploration;
  const histories = episodes.map((): Omit<Transition, "later">[] => []);
  const environments = episodes.map(({ environment }) => environment);
  runBatched(network, environments, (index, observation, outputs) => {
    const { environment, demonstration } = episodes[index];
    const agreement = demonstration && environment.agreement(demonstration);
    if (agreement) {
      agreement.forEach((agrees, action) => {
        if (!agrees) outputs[outputIndex(network, action)] -= PREFERENCE;
      });
    } else if (random.float() < epsilon) {
      outputs[outputIndex(network, random.below(observation.actorCount * network.actionsPerNode))] +=
        PREFERENCE;
    }
    histories[index].push({
      observation,
      agreement,
      ...actGreedily(network, environment, observation, outputs),
    });
  });
  return histories.flatMap((history) =>
    history.map((pass, at) => ({
      ...pass,
      reward: history.slice(at, at + nStep).reduce((total, { reward }) => total + reward, 0),
      later: history[at + nStep]?.observation ?? null,
    })),
  );
}
