import { mean } from "../runtime/statistics.ts";
import type { RunState } from "./checkpoint.ts";
import type { ReferencedExample } from "./example.ts";
import { type Schedule, STEPS_PER_ROUND } from "./learner.ts";
import type { Learners } from "./learners.ts";

const VALIDATIONS = 12;
const CHECKPOINT_EVERY_SECONDS = 5;
const PEAK_LEARNING_RATE = 3e-3;
/** Adam's moments are unsure at first, and full steps would wreck a trained start. */
const RAMP_ROUNDS = 6;
const FIRST_EPSILON = 0.5;
const LAST_EPSILON = 0.05;
/** The share of a run that only imitates, and the share of later episodes that still do. */
const WARM_START = 0.7;
const LATER_DEMONSTRATIONS = 0.75;

export interface LoopOptions {
  /** The run ends at whichever comes first. */
  minutes: number;
  steps: number;
  /** False leaves plain n-step Q-learning, as in the paper. */
  imitation: boolean;
  /** Ends the run after the round under way, with a checkpoint. */
  signal?: AbortSignal;
  save(state: RunState): Promise<void>;
  onProgress?(fraction: number, state: RunState): void;
}

/** Trains `state` onwards in place. Returns whether the run reached its end. */
export async function runLoop(
  learners: Learners,
  validation: ReferencedExample[],
  state: RunState,
  options: LoopOptions,
): Promise<boolean> {
  const origin = performance.now() / 1000 - state.seconds;
  const progress = () =>
    Math.min(1, Math.max(state.step / options.steps, state.seconds / 60 / options.minutes));
  let savedAt = state.seconds;
  for (let round = 1; progress() < 1 && !options.signal?.aborted; round++) {
    const before = progress();
    state.parameters = await learners.trainRound(
      state.parameters,
      scheduleAt(before, round, options.imitation),
    );
    state.step += STEPS_PER_ROUND;
    state.seconds = performance.now() / 1000 - origin;
    if (Math.floor(progress() * VALIDATIONS) > Math.floor(before * VALIDATIONS)) {
      const point = { step: state.step, ratio: mean(await learners.validate(state.parameters, validation)) };
      state.curve.push(point);
      if (point.ratio <= state.best.ratio) state.best = { ...point, parameters: state.parameters };
    }
    if (state.seconds - savedAt >= CHECKPOINT_EVERY_SECONDS) {
      await options.save(state);
      savedAt = state.seconds;
    }
    options.onProgress?.(progress(), state);
  }
  await options.save(state);
  return progress() >= 1;
}

function scheduleAt(progress: number, round: number, imitation: boolean): Schedule {
  const learningRate = PEAK_LEARNING_RATE * Math.min(1, round / RAMP_ROUNDS, 1.5 * (1 - progress));
  if (!imitation) {
    const epsilon = Math.max(LAST_EPSILON, FIRST_EPSILON * (1 - 2 * progress));
    return { learningRate, epsilon, demonstrations: 0, qLearning: true };
  }
  const qLearning = progress >= WARM_START;
  return {
    learningRate,
    epsilon: LAST_EPSILON,
    demonstrations: qLearning ? LATER_DEMONSTRATIONS : 1,
    qLearning,
  };
}
