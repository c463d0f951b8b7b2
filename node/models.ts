import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import type { Model, ModelContent, Models } from "../shared/nn/model.ts";
import { encodeModel } from "../shared/nn/weights.ts";
import { loadModel } from "../shared/solve/models.ts";
import { EdgewiseError } from "../shared/support/errors.ts";
import { writeWhole } from "./files.ts";

const EXTENSION = ".safetensors";

const SHIPPED_FOLDER = join(
  dirname(createRequire(import.meta.url).resolve("edgewise/package.json")),
  "models",
);

/** The shipped models and those of `folder`, which take the place of shipped ones of the same name. */
export async function loadModels(folder?: string): Promise<Models> {
  const models = new Map<string, Model>();
  for (const source of folder === undefined ? [SHIPPED_FOLDER] : [SHIPPED_FOLDER, folder]) {
    for (const file of (await readdir(source)).filter((name) => name.endsWith(EXTENSION)).sort()) {
      const model = await readModel(join(source, file));
      models.set(model.name, model);
    }
  }
  return models;
}

const loading = new Map<string | undefined, Promise<Models>>();

/** `loadModels`, once for each folder, since a model's tensors stay in wasm memory for good. */
export function cachedModels(folder?: string): Promise<Models> {
  const models = loading.get(folder) ?? loadModels(folder);
  loading.set(folder, models);
  models.catch(() => loading.delete(folder));
  return models;
}

/** The file of the model that users call "dir/name". */
export function modelFile(path: string): string {
  return path.endsWith(EXTENSION) ? path : path + EXTENSION;
}

/** Reads "dir/name", or else the shipped model of that name. */
export async function readModel(path: string): Promise<Model> {
  const file = [modelFile(path), modelFile(join(SHIPPED_FOLDER, path))].find((place) => existsSync(place));
  if (!file) {
    const detail = `There is no model at ${modelFile(path)}, and no shipped one of that name.`;
    throw new EdgewiseError("unknown", "unknown-model", detail);
  }
  return loadModel(basename(file, EXTENSION), await readFile(file));
}

export async function readModelFor(problem: string, path: string, kind?: string): Promise<Model> {
  const model = await readModel(path);
  if (kind !== undefined && model.architecture.kind !== kind) {
    throw new EdgewiseError(
      "invalid",
      "wrong-model",
      `${path} holds a ${model.architecture.kind} network, and this needs a ${kind} one.`,
    );
  }
  if (model.problem === problem) return model;
  throw new EdgewiseError(
    "invalid",
    "wrong-model",
    `${path} is a model for ${model.problem}, not ${problem}.`,
  );
}

/** Call before training starts, so that no run ends with nowhere to write. */
export async function prepareOutput(path: string, overwrite: boolean): Promise<void> {
  if (!overwrite && existsSync(modelFile(path))) {
    const detail = `${modelFile(path)} exists. Choose another --out, or pass --force to replace it.`;
    throw new EdgewiseError("invalid", "model-exists", detail);
  }
  await mkdir(dirname(path), { recursive: true });
}

export async function writeModel(path: string, content: ModelContent): Promise<void> {
  await writeWhole(modelFile(path), await encodeModel(content));
}
