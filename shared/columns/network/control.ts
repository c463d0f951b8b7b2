/**
 * The control layer of a model. From a few signals of how the run is going, it multiplies each steered parameter for
 * one round: the step, the blend, how many columns to add and keep, and when to solve. It is trained on the counted
 * work of whole runs. A model without one, or with zero weights, leaves every parameter as it is.
 */
import type { Shapes } from "../../nn/layers.ts";
import type { Model } from "../../nn/model.ts";
import { DEFAULTS, PARAMETERS, type Settings } from "../parameters.ts";
import type { Situation } from "../stabilise/proximal-step.ts";

const SIGNALS = 7;
const WITH_CONVEXITY = [
  "firstStep",
  "stepChange",
  "pricedShare",
  "perSubproblem",
  "idleRounds",
  "keptABasic",
] as const;

/** What each set of weights steers. Its order, like that of the signals, is part of the weight file. */
const HEADS = {
  smoothing: ["pull", "stepFactor", "masterShare", "sureBlocks", "smallPool", "advisedDoubt"],
  solving: WITH_CONVEXITY,
  pricing: [...WITH_CONVEXITY, "solveBelow"],
} as const satisfies Record<string, readonly (keyof Settings)[]>;

export type Head = keyof typeof HEADS;

/** How far a unit of output moves a parameter's logarithm, so that like changes of the weights matter alike. */
const REACH: Partial<Settings> = {
  stepChange: 0.3,
  keptABasic: 0.7,
  firstStep: 2,
  advisedDoubt: 2,
  solveBelow: 3,
};

export const CONTROL_SHAPES: Shapes = Object.fromEntries(
  Object.entries(HEADS).map(([head, names]) => [`control.${head}`, [SIGNALS, names.length]]),
);

export function controlledBy(model: Model): (situation: Situation) => Settings {
  return (situation) => {
    const head: Head = "drift" in situation ? "smoothing" : situation.skipSolves ? "pricing" : "solving";
    const weights = model.parameters[`control.${head}`]?.values;
    if (!weights) return DEFAULTS;
    const signals = signalsOf(situation).map((signal) => Math.tanh(signal) || 0);
    const settings = { ...DEFAULTS };
    HEADS[head].forEach((name, output, { length }) => {
      const sum = signals.reduce(
        (total, signal, input) => total + signal * weights[input * length + output],
        0,
      );
      const [least, most] = PARAMETERS[name].range;
      settings[name] = Math.max(
        least,
        Math.min(most, DEFAULTS[name] * Math.exp((REACH[name] ?? 1) * sum || 0)),
      );
    });
    return settings;
  };
}

/** Ratios only, so that a large master reads like a small one of its kind. The first is constant. */
function signalsOf(situation: Situation): number[] {
  const { history, problem } = situation;
  const { candidateCount, activeCount, offsets, duals } = problem.scaled;
  if ("drift" in situation) {
    const { distance, dryness, pinned } = situation.drift;
    const length = offsets[activeCount] / activeCount;
    return [
      Infinity,
      dryness,
      Math.log(distance / 0.3) / 2,
      2 * pinned - 1,
      Math.log(candidateCount / duals.length) / 2,
      history.progressed ? 0 : 1,
      Math.log(length / 8),
    ];
  }
  const count = problem.simplices.length;
  return [
    Infinity,
    situation.verdict.ratio,
    (2 * candidateCount) / count - 1,
    Math.log((activeCount - candidateCount) / count / 2),
    Math.log(duals.length / count / 3) / 2,
    Math.log(situation.relativeStep) / 4,
    situation.skipSolves ? Number(history.solves > 1) : history.stalls / 4,
  ];
}
