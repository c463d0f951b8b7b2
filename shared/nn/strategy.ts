/**
 * The strategy network: from a few numbers about a search under way to the values of its parameters. It is
 * dynamic algorithm configuration (Biedenkapp, Bozkurt, Eimer, Hutter and Lindauer, "Dynamic Algorithm
 * Configuration: Foundation of a New Meta-Algorithmic Framework", 2020), with one decision before each stage.
 */
import * as z from "zod";
import { type Matrix, outputsOf, runner } from "./kernels.ts";
import { dense, denseShapes, type Shapes, type Tensors } from "./layers.ts";
import type { Architecture } from "./model.ts";

export const STRATEGY = "strategy";
export const STRATEGY_FEATURE_VERSION = 1;

/** Further than this many deviations from what training saw, a feature says nothing more. */
const FARTHEST = 2.5;

export type Features = Record<string, number>;
export type Range = readonly [least: number, most: number];

const pairs = z.array(z.tuple([z.string(), z.number(), z.number()]));

/** Inputs and outputs go by name, so a stored strategy still works after features or parameters come and go. */
export interface StrategyShape {
  width: number;
  inputs: [name: string, mean: number, deviation: number][];
  outputs: [name: string, least: number, most: number][];
}

export function architectureOf({ width, inputs, outputs }: StrategyShape): Architecture {
  return { kind: STRATEGY, width, inputs: JSON.stringify(inputs), outputs: JSON.stringify(outputs) };
}

/** Throws if the architecture is not one that `architectureOf` wrote. */
export function strategyShapeOf({ width, inputs, outputs }: Architecture): StrategyShape {
  const read = (text: unknown) => pairs.parse(JSON.parse(String(text)));
  return { width: Number(width), inputs: read(inputs), outputs: read(outputs) };
}

export function strategyShapes({ width, inputs, outputs }: StrategyShape): Shapes {
  return { ...denseShapes("hidden", inputs.length, width), ...denseShapes("out", width, outputs.length) };
}

/** A row for each decision. A feature that is missing counts as its mean. */
export function inputRows({ inputs }: StrategyShape, decisions: Features[]): Float32Array {
  const rows = new Float32Array(decisions.length * inputs.length);
  decisions.forEach((features, row) => {
    inputs.forEach(([name, mean, deviation], column) => {
      const score = (features[name] - mean) / deviation;
      rows[row * inputs.length + column] = Math.max(-FARTHEST, Math.min(FARTHEST, score)) || 0;
    });
  });
  return rows;
}

/** For each row, each parameter's position in its range. */
export function strategyForward(tensors: Tensors, rows: Float32Array): Matrix {
  const [inputs] = tensors["hidden.weight"].shape;
  const hidden = dense(runner.constant(rows, [rows.length / inputs, inputs]), tensors, "hidden", "relu");
  return dense(hidden, tensors, "out", "linear");
}

export function positionsFor(shape: StrategyShape, tensors: Tensors, features: Features): Float32Array {
  return outputsOf(() => strategyForward(tensors, inputRows(shape, [features])));
}

/** Positions run from 0 to 1: by equal factors in a positive range, and otherwise more finely near its start. */
export function valueAt(position: number, [least, most]: Range): number {
  const within = Math.max(0, Math.min(1, position));
  return least > 0 ? least * (most / least) ** within : least + (most - least) * within ** 2;
}

export function positionOf(value: number, [least, most]: Range): number {
  return least > 0
    ? Math.log(value / least) / Math.log(most / least)
    : Math.sqrt((value - least) / (most - least));
}
