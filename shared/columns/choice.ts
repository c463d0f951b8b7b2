import type { Model } from "../nn/model.ts";
import { describe } from "./network/features.ts";
import { architectureOf, predict } from "./network/predict.ts";
import type { Iteration } from "./request/iteration.ts";
import { lookAhead, type Outlook } from "./stabilise/look-ahead.ts";
import { knowsMaster, type Neighbourhood, reducedCostsAt } from "./stabilise/neighbourhood.ts";
import { BLOCKS, blocksBy, type Survey } from "./stabilise/survey.ts";
import { moved } from "./vectors.ts";

const FURTHER_SWEEPS = 6;
const IN_USE = 1e-7;
/** Blocks that are always taken: they keep a run moving when the outlook wants next to nothing. */
const SURE_BLOCKS = 3;
/** Without the master, the outlook cannot tell what the candidates have to fit, so it hedges. */
const BLIND_BLOCKS = 8;
/** The expert sees only the next master. With advice the outlook sees further, so the network must be this much surer. */
const ADVISED_DOUBT = 0.1;
/** Below this many candidates a row, leaving any out saves less than the extra iteration that it risks. */
const SMALL_POOL = 0.4;

/** A verdict on the eligible candidates, in their order. */
export interface Choice {
  scores: Float64Array;
  /** Candidates that score this much are selected. */
  threshold: number;
  /** The best guess at where the run will end, in the units of the neighbourhood. */
  duals: Float64Array;
}

/** Carries the look-ahead on from `start`. A score of a half or more marks what it would add. */
export function chooseByHand(near: Neighbourhood, start: Outlook): Choice {
  const { values, duals } = lookAhead(near, start, FURTHER_SWEEPS);
  const blocks = blocksBy(near, reducedCostsAt(near, duals, near.candidateCount));
  const sure = knowsMaster(near) ? SURE_BLOCKS : BLIND_BLOCKS;
  const scores = new Float64Array(near.candidateCount);
  for (let column = 0; column < scores.length; column++) {
    if (values[column] > IN_USE) scores[column] = 1 - 0.5 / (1 + values[column]);
    else if (blocks[column] < sure) scores[column] = 0.5;
    else scores[column] = 0.5 - (0.5 * (blocks[column] + 1)) / (BLOCKS + 1);
  }
  return { scores, threshold: thresholdFor(near, 0.5), duals };
}

/**
 * The network moves the duals toward where it expects the run to end, and the look-ahead goes on from
 * there. What that would add is joined by the candidates that the expert is most likely to choose.
 */
export function chooseByNetwork(iteration: Iteration, survey: Survey, model: Model): Choice {
  const { near, outlook } = survey;
  const architecture = architectureOf(model);
  const { scores, moves } = predict(model, describe(iteration, survey, architecture));
  const { plain, threshold } = architecture;
  if (plain) return { scores, threshold: thresholdFor(near, threshold), duals: outlook.duals };
  const least = survey.state ? 1 - ADVISED_DOUBT * (1 - threshold) : threshold;
  // The moves were learned on whole masters only.
  const duals = knowsMaster(near) ? moved(outlook.duals, moves) : outlook.duals;
  const ahead = chooseByHand(near, { ...outlook, duals });
  for (let column = 0; column < scores.length; column++) {
    if (ahead.scores[column] >= 0.5) scores[column] = least + (1 - least) * scores[column];
  }
  return { scores, threshold: thresholdFor(near, least), duals: ahead.duals };
}

function thresholdFor(near: Neighbourhood, usual: number): number {
  return near.candidateCount < SMALL_POOL * near.duals.length ? 0 : usual;
}
