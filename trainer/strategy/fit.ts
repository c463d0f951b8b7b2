/**
 * Fits a strategy by regression on logged runs. Within a trial, a run's cost is modelled as a weighted sum of
 * squared distances between the positions that it took and those that the network would choose. That model
 * does not depend on which weights made a run, so every run so far is used.
 */
import type { Tensors } from "../../shared/nn/layers.ts";
import type { Parameters } from "../../shared/nn/model.ts";
import { type Features, inputRows, strategyForward } from "../../shared/nn/strategy.ts";
import { Adam } from "../runtime/adam.ts";
import { lossAndGradients } from "../runtime/gradients.ts";
import { mean } from "../runtime/statistics.ts";
import type { Run, Strategy } from "./trial.ts";

const STEPS = 300;
const LEARNING_RATE = 0.004;
/** Fitting ends when the trials that it does not learn from have not gained for this many steps. */
const PATIENCE = 40;
const ONE_HELD_OUT_IN = 4;
/** The least weight of a squared distance. It keeps a weak trend from sending a parameter to the end of its range. */
const LEAST_CURVATURE = 1;
/** The pull back to the starting weights, as the inverse of their expected change, squared. */
const PRIOR = { "out.bias": 60, "out.weight": 250, "hidden.weight": 60, "hidden.bias": 60 };
/** Costs that differ by much less than this share of the objective are taken as nearly equal. */
const TELLING_SPREAD = 3e-4;

interface Group {
  heldOut: boolean;
  runs: { score: number; choices: { output: number; row: number; position: number }[] }[];
}

/** With `blind`, only the outputs' biases change, which from an untrained start gives the best fixed values. */
export function fitStrategy(start: Strategy, trials: Run[][], blind = false): Strategy {
  const { groups, decisions } = toGroups(trials);
  if (decisions.length === 0) return start;
  const { shape } = start;
  const rows = inputRows(shape, decisions);
  const forward = (tensors: Tensors) => strategyForward(tensors, rows);
  const parameters = structuredClone(start.parameters);
  const curvature = { shape: [shape.outputs.length], values: new Float32Array(shape.outputs.length) };
  const adams = { weights: new Adam(), curvature: new Adam() };
  let best: { loss: number; step: number; parameters: Parameters } = { loss: Infinity, step: 0, parameters };
  for (let step = 0; step < STEPS && step - best.step < PATIENCE; step++) {
    const curvatureGradient = new Float32Array(curvature.values.length);
    const { loss, gradients } = lossAndGradients(parameters, forward, (outputs, gradient) =>
      heldOutLoss(groups, curvature.values, outputs, gradient, curvatureGradient),
    );
    if (loss < best.loss) best = { loss, step, parameters: structuredClone(parameters) };
    for (const [name, pull] of Object.entries(PRIOR)) {
      const [now, first] = [parameters[name].values, start.parameters[name].values];
      gradients[name] = gradients[name].map((derivative, at) =>
        blind && name !== "out.bias" ? 0 : (derivative + pull * (now[at] - first[at])) / groups.length,
      );
    }
    adams.weights.step(parameters, gradients, LEARNING_RATE);
    adams.curvature.step({ curvature }, { curvature: curvatureGradient }, 10 * LEARNING_RATE);
  }
  return { shape, parameters: best.parameters };
}

/** Adds the gradient of the squared error on the trials that are learned from, and returns that error on the others. */
function heldOutLoss(
  groups: Group[],
  logCurvatures: Float32Array,
  outputs: Float32Array,
  gradient: Float32Array,
  curvatureGradient: Float32Array,
): number {
  const count = logCurvatures.length;
  const extras = logCurvatures.map(Math.exp);
  const distance = ({ output, row, position }: Group["runs"][0]["choices"][0]): number =>
    position - outputs[row * count + output];
  let loss = 0;
  for (const { runs, heldOut } of groups) {
    const predictions = runs.map(({ choices }) =>
      choices.reduce(
        (sum, choice) => sum + (LEAST_CURVATURE + extras[choice.output]) * distance(choice) ** 2,
        0,
      ),
    );
    const level = mean(predictions);
    runs.forEach(({ score, choices }, at) => {
      const error = predictions[at] - level - score;
      if (heldOut) loss += error ** 2;
      for (const choice of heldOut ? [] : choices) {
        const { output, row } = choice;
        gradient[row * count + output] -= 2 * error * (LEAST_CURVATURE + extras[output]) * distance(choice);
        curvatureGradient[output] += (error * extras[output] * distance(choice) ** 2) / groups.length;
      }
    });
  }
  return loss;
}

/** Standardises each trial's costs, so that instances of every scale count alike. */
function toGroups(trials: Run[][]): { groups: Group[]; decisions: Features[] } {
  const rows = new Map<Features, number>();
  const rowOf = (features: Features): number =>
    rows.get(features) ?? (rows.set(features, rows.size).get(features) as number);
  const groups = trials.map((runs, index) => {
    const level = mean(runs.map(({ cost }) => cost));
    const spread = Math.sqrt(mean(runs.map(({ cost }) => (cost - level) ** 2)));
    // An output that some run never read cannot be compared across the trial.
    const shared = (output: number): boolean => runs.every(({ choices }) => choices[output]);
    return {
      heldOut: index % ONE_HELD_OUT_IN === 0,
      runs: runs.map(({ cost, choices }) => ({
        score: (cost - level) / (spread + TELLING_SPREAD),
        choices: choices.flatMap((choice, output) =>
          choice && shared(output) ? { output, row: rowOf(choice.features), position: choice.position } : [],
        ),
      })),
    };
  });
  return { groups, decisions: [...rows.keys()] };
}
