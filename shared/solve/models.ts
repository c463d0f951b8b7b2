import { requireColumnsFit } from "../columns/network/predict.ts";
import { invalid, quote } from "../formats/reading.ts";
import type { Model, Models } from "../nn/model.ts";
import { STRATEGY, STRATEGY_FEATURE_VERSION, strategyShapeOf, strategyShapes } from "../nn/strategy.ts";
import { qNetworkShapes, STRUCTURE2VEC } from "../nn/structure2vec.ts";
import { badModel, decodeModel, requireFit } from "../nn/weights.ts";
import { baseOf, PROBLEMS, problemNamed } from "../problems/index.ts";
import { EdgewiseError } from "../support/errors.ts";
import { sizeOf } from "./learned.ts";

/** Reads a weight file, and refuses one that this build cannot run as it was trained. */
export async function loadModel(name: string, bytes: Uint8Array): Promise<Model> {
  const model = await decodeModel(name, bytes);
  if (model.problem === "columns") {
    requireColumnsFit(model);
    return model;
  }
  const problem = Object.hasOwn(PROBLEMS, model.problem) ? baseOf(problemNamed(model.problem)) : null;
  if (problem && model.architecture.kind === STRATEGY) {
    requireFit(model, STRATEGY_FEATURE_VERSION, strategyShapes(strategyShapeOf(model.architecture)));
    return model;
  }
  const policy = problem?.policy;
  if (!policy || model.architecture.kind !== STRUCTURE2VEC) {
    throw badModel(
      name,
      `is a "${model.architecture.kind}" for "${model.problem}", which this build cannot run`,
    );
  }
  requireFit(model, policy.featureVersion, qNetworkShapes({ ...policy, ...sizeOf(model) }));
  return model;
}

/** The networks of one request. */
export interface Chosen {
  policy: Model | null;
  strategy: Model | null;
}

/** A named model takes the place of the default of its kind. The defaults are "<problem>" and "<problem>-strategy". */
export function chooseModels(problem: string, name: string | undefined, models: Models): Chosen {
  const named = name === undefined ? undefined : models.get(name);
  if (name !== undefined && named?.problem !== problem) {
    const fitting = [...models.values()]
      .filter((other) => other.problem === problem)
      .map((other) => other.name);
    const advice = fitting.length > 0 ? `Use ${fitting.join(" or ")}.` : `None is loaded for ${problem}.`;
    if (named)
      throw invalid("wrong-model", `The model "${name}" is for ${named.problem}, not ${problem}. ${advice}`);
    throw new EdgewiseError("unknown", "unknown-model", `There is no model ${quote(name)}. ${advice}`);
  }
  const candidates = [named, models.get(problem), models.get(`${problem}-${STRATEGY}`)];
  const first = (kind: string): Model | null =>
    candidates.find((model) => model?.problem === problem && model.architecture.kind === kind) ?? null;
  return { policy: first(STRUCTURE2VEC), strategy: first(STRATEGY) };
}
