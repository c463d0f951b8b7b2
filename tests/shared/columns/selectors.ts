import { FEATURE_VERSION } from "../../../shared/columns/network/features.ts";
import { selectorShapes } from "../../../shared/columns/network/predict.ts";
import { Random } from "../../../shared/support/random.ts";
import { randomParameters } from "../../../trainer/runtime/parameters.ts";

/** An untrained selector called "columns", its weights multiplied by `gain`. */
export function randomSelector({ seed = 0, gain = 1, ...settings } = {}) {
  const architecture = {
    kind: "bipartite",
    width: 8,
    plain: false,
    ownFeatures: 0,
    threshold: 0.5,
    ...settings,
  };
  const parameters = randomParameters(selectorShapes(architecture), new Random(seed));
  for (const { values } of Object.values(parameters)) values.set(values.map((value) => gain * value));
  const model = { name: "columns", sha256: "", problem: "columns", architecture, parameters };
  return new Map([["columns", { ...model, featureVersion: FEATURE_VERSION }]]);
}
