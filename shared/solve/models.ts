import { requireColumnsFit } from "../columns/network/predict.ts";
import type { Model } from "../nn/model.ts";
import { qNetworkShapes, STRUCTURE2VEC } from "../nn/structure2vec.ts";
import { badModel, decodeModel, requireFit } from "../nn/weights.ts";
import { PROBLEMS } from "../problems/index.ts";
import { sizeOf } from "./learned.ts";

/** Reads a weight file, and refuses one that this build cannot run as it was trained. */
export async function loadModel(name: string, bytes: Uint8Array): Promise<Model> {
  const model = await decodeModel(name, bytes);
  if (model.problem === "columns") {
    requireColumnsFit(model);
    return model;
  }
  const policy = Object.values(PROBLEMS).find((problem) => problem.name === model.problem)?.policy;
  if (!policy || model.architecture.kind !== STRUCTURE2VEC) {
    throw badModel(
      name,
      `is a "${model.architecture.kind}" for "${model.problem}", which this build cannot run`,
    );
  }
  requireFit(model, policy.featureVersion, qNetworkShapes({ ...policy, ...sizeOf(model) }));
  return model;
}
