import type { Model } from "../nn/model.ts";
import { describe } from "./features.ts";
import type { Iteration } from "./iteration.ts";
import { lookAhead, type Outlook } from "./look-ahead.ts";
import type { Neighbourhood } from "./neighbourhood.ts";
import { architectureOf, predict } from "./network.ts";
import { BLOCKS, blocksAt, type Survey } from "./survey.ts";
import { K } from "./tuning.ts";

const IN_USE = 1e-7;

/** A verdict on the eligible candidates, in their order. */
export interface Choice {
  scores: Float64Array;
  /** Candidates that score this much are selected. */
  threshold: number;
  /** The best guess at where the run will end, in the units of the neighbourhood. */
  duals: Float64Array;
}

export function chooseByHand({ near, outlook }: Survey): Choice {
  return {
    scores: outlookScores(near, outlook),
    threshold: isSmallPool(near) ? 0 : 0.5,
    duals: outlook.duals,
  };
}

export function chooseByNetwork(iteration: Iteration, survey: Survey, model: Model): Choice {
  const { near } = survey;
  let { scores, moves } = predict(model, describe(iteration, survey, architectureOf(model)));
  const duals = survey.outlook.duals.map((dual, row) => dual + K.trust * moves[row]);
  const outlook = K.sw2
    ? lookAhead(near, { values: survey.outlook.values, duals }, K.sw2)
    : { ...survey.outlook, duals };
  const threshold = K.thr < 0 ? architectureOf(model).threshold : K.thr;
  if (K.union) {
    const hand = outlookScores(near, outlook);
    scores = scores.map((score, at) => (hand[at] >= 0.5 ? Math.max(score, threshold + 1e-4) : score));
  }
  return { scores, threshold: isSmallPool(near) ? 0 : threshold, duals: outlook.duals };
}

/** Leaving out any of a few columns saves less than the extra iteration that it risks. */
function isSmallPool(near: Neighbourhood): boolean {
  return near.candidateCount < K.small * near.duals.length;
}

/** At least a half for the candidates that the outlook uses and for the first blocks. */
function outlookScores(near: Neighbourhood, { values, duals }: Outlook): Float64Array {
  const blocks = blocksAt(near, duals);
  return values.slice(0, near.candidateCount).map((value, column) => {
    if (value > IN_USE) return 1 - 0.5 / (1 + value);
    return blocks[column] < K.blocks ? 0.5 : 0.5 - (0.5 * (blocks[column] + 1)) / (BLOCKS + 1);
  });
}
