import { DIRECTIONS } from "../../shared/columns/network/features.ts";
import { readOutputs } from "../../shared/columns/network/predict.ts";
import { rowCount } from "../../shared/graph/adjacency.ts";
import type { Loss } from "../runtime/gradients.ts";
import type { Example } from "./example.ts";

const MAX_POSITIVE_WEIGHT = 20;
/** A smaller pool counts for less, since its labels are few and a choice among them matters little. */
const FULL_POOL = 200;
/** Errors below this, in the units of the scaled master, are the LP solver's noise. */
const NOISE = 1e-6;

/** The weight on chosen candidates that makes both classes of a run count alike. */
export function positiveWeight(run: Example[]): number {
  let chosen = 0;
  let all = 0;
  for (const { labels } of run) {
    all += labels.length;
    for (const label of labels) chosen += label;
  }
  return Math.min(MAX_POSITIVE_WEIGHT, Math.max(1, (all - chosen) / (chosen || 1)));
}

/** Weighted cross-entropy on the expert's choice, plus the share of the duals' error that is left. */
export function lossOf(example: Example, weightOfChosen: number): Loss {
  return (outputs, derivatives) => {
    const { labels, directions, graph } = example;
    const { scores, moves } = readOutputs(outputs, example);
    let loss = 0;
    labels.forEach((label, column) => {
      const weight = (label ? weightOfChosen : 1) / Math.max(FULL_POOL, labels.length);
      loss -= weight * Math.log(1e-9 + (label ? scores[column] : 1 - scores[column]));
      derivatives[column] += weight * (scores[column] - label);
    });
    if (directions.length === 0) return loss;
    const { share, gradient } = dualError(example, moves);
    const first = rowCount(graph.columns);
    directions.forEach((direction, way) => {
      for (let row = 0; row < direction.length; row++) {
        derivatives[first + row * DIRECTIONS + way] += gradient[row] * direction[row];
      }
    });
    return loss + share;
  };
}

/**
 * How far the moved duals are from where the run ended, as a share of how far they were. Distance is
 * measured in the reduced costs of the graph's columns: a move that changes none of them is no error.
 */
export function dualError(example: Example, moves: Float64Array): { share: number; gradient: Float64Array } {
  const { graph, coefs, toEnd, directions } = example;
  const { offsets, targets } = graph.columns;
  const gradient = new Float64Array(moves.length);
  let before = 0;
  let after = 0;
  let stride = 0;
  for (let column = 0; column + 1 < offsets.length; column++) {
    let wanted = 0;
    let moved = 0;
    let stepped = 0;
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      wanted += coefs[entry] * toEnd[targets[entry]];
      moved += coefs[entry] * moves[targets[entry]];
      stepped += coefs[entry] * directions[0][targets[entry]];
    }
    before += wanted ** 2 + NOISE ** 2;
    after += (moved - wanted) ** 2 + NOISE ** 2;
    stride += stepped ** 2;
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      gradient[targets[entry]] += coefs[entry] * (moved - wanted);
    }
  }
  // Where the trial was already right, any move would be a huge share and swamp the other examples.
  const floor = 0.01 * stride;
  const scale = Math.sqrt((before + floor) * (after + floor));
  return { share: (after + floor) / scale, gradient: gradient.map((derivative) => derivative / scale) };
}
