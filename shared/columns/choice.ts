import type { Model } from "../nn/model.ts";
import { BLOCKS, blocksBy } from "./blocks.ts";
import { describe } from "./network/features.ts";
import { architectureOf, predict } from "./network/predict.ts";
import type { Subproblems } from "./stabilise/convexity.ts";
import { lookAhead, type Trial } from "./stabilise/descent.ts";
import type { ProximalStep } from "./stabilise/proximal-step.ts";
import { knowsMaster, reducedCostsAt } from "./stabilise/scaled-master.ts";
import { stallOf } from "./stabilise/smoothing.ts";
import { moved, ranking } from "./vectors.ts";

const IN_USE = 1e-7;

/** A verdict on the eligible candidates, in their order. */
export interface Choice {
  scores: Float64Array;
  /** Candidates that score this much are selected. */
  threshold: number;
  /** Its duals are the best guess at where the run will end. */
  trial: Trial;
}

/** A score of a half or more marks the candidates that the proximal step uses, and those of its first blocks. */
export function chooseByHand(step: ProximalStep, centre = step.trial.centre): Choice {
  const { problem, settings, bundle } = step;
  const { scaled } = problem;
  const trial = bundle ? step.trial : lookAhead(problem, { ...step.trial, centre }, settings.furtherSweeps);
  const reducedCosts = reducedCostsAt(scaled, trial.duals, scaled.candidateCount);
  const blocks = bundle
    ? ranksWithin(bundle.subproblems, scaled.origins, reducedCosts)
    : blocksBy(scaled, reducedCosts, settings.taskLoad);
  const sure = bundle
    ? settings.perSubproblem
    : knowsMaster(scaled)
      ? settings.sureBlocks
      : settings.blindBlocks;
  const scores = new Float64Array(scaled.candidateCount);
  for (let column = 0; column < scores.length; column++) {
    if (trial.values[column] > IN_USE) scores[column] = 1 - 0.5 / (1 + trial.values[column]);
    else if (blocks[column] < Math.round(sure)) scores[column] = 0.5;
    else scores[column] = 0.5 - (0.5 * (Math.min(BLOCKS, blocks[column]) + 1)) / (BLOCKS + 1);
  }
  return { scores, threshold: thresholdFor(step, 0.5), trial };
}

/**
 * The network moves the centre toward where it expects the run to end, and the descent goes on from
 * there. What that would add is joined by the candidates that the expert is most likely to choose.
 */
export function chooseByNetwork(step: ProximalStep, model: Model): Choice {
  const { trial, history, settings } = step;
  const architecture = architectureOf(model);
  const { scores, moves } = predict(model, describe(step, architecture));
  const { plain, threshold } = architecture;
  if (plain) return { scores, threshold: thresholdFor(step, threshold), trial };
  const least = history.centre ? 1 - settings.advisedDoubt * (1 - threshold) : threshold;
  // The moves were learned on whole masters only.
  const ahead = chooseByHand(
    step,
    knowsMaster(step.problem.scaled) ? moved(trial.centre, moves) : trial.centre,
  );
  for (let column = 0; column < scores.length; column++) {
    if (ahead.scores[column] >= 0.5) scores[column] = least + (1 - least) * scores[column];
  }
  return { scores, threshold: thresholdFor(step, least), trial: ahead.trial };
}

/** Each candidate's place among those of its subproblem, which is a block of one column from each. */
function ranksWithin(
  { ofCandidate }: Subproblems,
  origins: Int32Array,
  reducedCosts: Float64Array,
): Int32Array {
  const ranks = new Int32Array(reducedCosts.length);
  const counts = new Map<number, number>();
  for (const column of ranking(reducedCosts)) {
    const owner = ofCandidate[origins[column]];
    ranks[column] = counts.get(owner) ?? 0;
    counts.set(owner, ranks[column] + 1);
  }
  return ranks;
}

function thresholdFor(
  { problem: { scaled }, history, settings, bundle }: ProximalStep,
  usual: number,
): number {
  if (!bundle && scaled.candidateCount < settings.smallPool * scaled.duals.length) return 0;
  return usual * (1 - stallOf(history, settings));
}
