/** How a strategy network sets a search's parameters. */
import { type Model, tensorsOf } from "../nn/model.ts";
import { type Features, positionsFor, type StrategyShape, strategyShapeOf, valueAt } from "../nn/strategy.ts";
import { defaultsOf, type ParameterTable } from "../problems/parameters.ts";
import type { Problem } from "../problems/problem.ts";

/** The values of one search's parameters, and what changes them between its stages. */
export interface Steering {
  readonly values: Record<string, number>;
  /** `remainingMs` is the work that the next stages share. */
  decide(features: Features, remainingMs: number): void;
}

export const MOST_LEARNED_SHARE = 0.5;

const START_PARAMETERS = {
  learnedShare: {
    value: 0,
    range: [0, MOST_LEARNED_SHARE],
    unit: "share of the remaining work",
    meaning:
      "The most that a start built by the policy network may cost. Otherwise the start is hand-written.",
    steered: true,
  },
} satisfies ParameterTable;

/** A problem's own parameters, and those of the pipeline that bear on it. */
export function parametersOf({ parameters, policy }: Pick<Problem, "parameters" | "policy">): ParameterTable {
  return policy ? { ...parameters, ...START_PARAMETERS } : parameters;
}

/** Writes a network's outputs into `values`, within the ranges that the table has today. */
export function setValues(
  values: Record<string, number>,
  table: ParameterTable,
  { outputs }: StrategyShape,
  positions: ArrayLike<number>,
): void {
  outputs.forEach(([name, ...range], at) => {
    if (!table[name]?.steered) return;
    const [least, most] = table[name].range;
    values[name] = Math.max(least, Math.min(most, valueAt(positions[at], range)));
  });
}

const shapes = new WeakMap<Model, StrategyShape>();

export function steeringBy(model: Model, table: ParameterTable): Steering {
  const shape = shapes.get(model) ?? strategyShapeOf(model.architecture);
  shapes.set(model, shape);
  const values: Record<string, number> = defaultsOf(table);
  return {
    values,
    decide: (features) => setValues(values, table, shape, positionsFor(shape, tensorsOf(model), features)),
  };
}
