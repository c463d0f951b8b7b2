/**
 * Trains the control layer by the evolution strategy of Salimans, Ho, Chen, Sidor and Sutskever, "Evolution
 * Strategies as a Scalable Alternative to Reinforcement Learning" (2017). Ours takes a step after each mirrored
 * pair, both halves of which solve the same instance, and returns the mean of the later weights.
 */
import type { Model } from "../../shared/nn/model.ts";
import type { Random } from "../../shared/support/random.ts";
import { countedWork, type Episode, play, servedBy } from "./episode.ts";

const SPREAD = 0.2;
const LEARNING_RATE = 0.02;
/** A pair that differs by more than this, in the logarithm of its work, owes it mostly to chance. */
const MOST_DIFFERENCE = 0.5;
/** Draws weights that do not matter back to where they started. */
const DECAY = 0.002;

/** Changes the model's control weights in place, and returns how many pairs it played. */
export async function evolveControl(
  model: Model,
  episodeAt: (pair: number) => Episode | null,
  random: Random,
): Promise<number> {
  const tracks = new Map<Float32Array, { first: Float32Array; mean: Float32Array; steps: number }>();
  let pair = 0;
  for (let episode = episodeAt(0); episode; episode = episodeAt(++pair)) {
    const weights = model.parameters[`control.${episode.head}`].values;
    const track = tracks.get(weights) ?? { first: weights.slice(), mean: weights.slice(), steps: 0 };
    tracks.set(weights, track);
    const before = weights.slice();
    const noise = weights.map(() => random.normal());
    let difference = 0;
    for (const sign of [1, -1]) {
      weights.set(before.map((weight, at) => weight + sign * SPREAD * noise[at]));
      difference += sign * Math.log(countedWork(await play(episode, await servedBy(model, episode))));
    }
    const gradient = Math.max(-MOST_DIFFERENCE, Math.min(MOST_DIFFERENCE, difference)) / (2 * SPREAD);
    // With this share, each step's part in the mean grows with its number.
    const share = 2 / (++track.steps + 1);
    for (let at = 0; at < weights.length; at++) {
      weights[at] =
        before[at] - LEARNING_RATE * gradient * noise[at] - DECAY * (before[at] - track.first[at]);
      track.mean[at] += share * (weights[at] - track.mean[at]);
    }
  }
  for (const [weights, { mean }] of tracks) weights.set(mean);
  return pair;
}
