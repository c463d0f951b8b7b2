import type { Model } from "../../shared/nn/model.ts";
import {
  type Features,
  positionOf,
  type StrategyShape,
  strategyShapeOf,
  strategyShapes,
} from "../../shared/nn/strategy.ts";
import type { ParameterTable } from "../../shared/problems/parameters.ts";
import type { Random } from "../../shared/support/random.ts";
import { randomParameters } from "../runtime/parameters.ts";
import { mean } from "../runtime/statistics.ts";
import type { Strategy } from "./trial.ts";

const WIDTH = 16;
const LEAST_DEVIATION = 0.02;

export function strategyOf({ architecture, parameters }: Model): Strategy {
  return { shape: strategyShapeOf(architecture), parameters };
}

/** A network that gives the table's values whatever it sees, with inputs scaled to suit `seen`. */
export function untrainedStrategy(table: ParameterTable, seen: Features[], random: Random): Strategy {
  const names = [...new Set(["size", ...seen.flatMap(Object.keys)])];
  const steered = Object.entries(table).filter(([, { steered }]) => steered);
  const shape: StrategyShape = {
    width: WIDTH,
    inputs: names.map((name) => {
      const values = seen.map((features) => features[name]).filter(Number.isFinite);
      const level = mean(values) || 0;
      const deviation = Math.sqrt(mean(values.map((value) => (value - level) ** 2))) || 0;
      return [
        name,
        Number(level.toPrecision(3)),
        Number(Math.max(LEAST_DEVIATION, deviation).toPrecision(3)),
      ];
    }),
    outputs: steered.map(([name, { range }]) => [name, ...range]),
  };
  const parameters = randomParameters(strategyShapes(shape), random);
  parameters["out.weight"].values.fill(0);
  parameters["out.bias"].values.set(steered.map(([, { value, range }]) => positionOf(value, range)));
  return { shape, parameters };
}
