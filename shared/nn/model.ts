import * as tf from "@tensorflow/tfjs-core";
import type { Tensors } from "./layers.ts";

export type Parameters = Record<string, { shape: number[]; values: Float32Array }>;

/** Where a model came from, and how it did on instances that it was not trained on. */
export interface ModelCard {
  command: string;
  seed: number;
  trainingData: string;
  trainingSeconds: number;
  validation: Record<string, number>;
}

export interface Architecture {
  kind: string;
  [setting: string]: string | number | boolean;
}

/** What a weight file holds. */
export interface ModelContent {
  /** A problem's name, or "columns". */
  problem: string;
  architecture: Architecture;
  featureVersion: number;
  card: ModelCard;
  parameters: Parameters;
}

export interface Model extends ModelContent {
  name: string;
  /** Of the whole file. */
  sha256: string;
  bytes: number;
}

/** By name. A problem's default model bears the problem's name. */
export type Models = ReadonlyMap<string, Model>;

export function toTensors(parameters: Parameters): Tensors {
  return Object.fromEntries(
    Object.entries(parameters).map(([name, { shape, values }]) => [name, tf.tensor(values, shape)]),
  );
}

const resident = new WeakMap<Model, Tensors>();

/** Made on first use and then kept, since the backend packs each matrix once per tensor. */
export function tensorsOf(model: Model): Tensors {
  let tensors = resident.get(model);
  if (!tensors) {
    tensors = toTensors(model.parameters);
    for (const tensor of Object.values(tensors)) tf.keep(tensor);
    resident.set(model, tensors);
  }
  return tensors;
}
