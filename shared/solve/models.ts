import type { Model } from "../nn/model.ts";
import { decodeModel } from "../nn/weights.ts";

/** Reads a weight file, and refuses one that this build cannot run as it was trained. */
export async function loadModel(name: string, bytes: Uint8Array): Promise<Model> {
  return decodeModel(name, bytes);
}
