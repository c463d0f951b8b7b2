/**
 * The graph network of Morabit, Desaulniers and Lodi, "Machine-Learning-Based Column Selection for Column Generation"
 * (2021). Ours takes means where theirs sums a network on each edge, reads the proximal step, and also moves the duals.
 */
import * as z from "zod";
import { rowCount } from "../../graph/adjacency.ts";
import { type BipartiteShape, bipartiteForward, bipartiteShapes } from "../../nn/bipartite.ts";
import { outputsOf } from "../../nn/kernels.ts";
import type { Shapes } from "../../nn/layers.ts";
import { type Model, tensorsOf } from "../../nn/model.ts";
import { badModel, requireFit } from "../../nn/weights.ts";
import { CONTROL_SHAPES } from "./control.ts";
import { COLUMN_FEATURES, type Description, DIRECTIONS, FEATURE_VERSION, ROW_FEATURES } from "./features.ts";
import { firstDualShapes } from "./first-duals.ts";

const architectureSchema = z.object({
  kind: z.literal("bipartite"),
  width: z.int().positive(),
  plain: z.boolean(),
  ownFeatures: z.int().min(0),
  /** The least score that gets a candidate selected. */
  threshold: z.number().min(0).max(1),
  /** Whether it has a control layer. */
  control: z.boolean().default(false),
  /** How many features of a row it predicts first duals from, if any. */
  rowFeatures: z.int().min(0).default(0),
});

export type SelectorArchitecture = z.infer<typeof architectureSchema>;

export function shapeOf({ width, plain, ownFeatures }: SelectorArchitecture): BipartiteShape {
  const extent = plain ? "plain" : "all";
  return {
    width,
    columnFeatures: COLUMN_FEATURES[extent] + ownFeatures,
    rowFeatures: ROW_FEATURES[extent],
    rowOutputs: plain ? 0 : DIRECTIONS,
  };
}

export function selectorShapes(architecture: SelectorArchitecture): Shapes {
  const { control, rowFeatures } = architecture;
  return {
    ...bipartiteShapes(shapeOf(architecture)),
    ...(control && CONTROL_SHAPES),
    ...(rowFeatures > 0 && firstDualShapes(rowFeatures)),
  };
}

export function architectureOf(model: Model): SelectorArchitecture {
  const { data } = architectureSchema.safeParse(model.architecture);
  if (!data) throw badModel(model.name, "is not a column selector that this build knows");
  return data;
}

/** Refuses a selector that this build cannot run as it was trained. */
export function requireColumnsFit(model: Model): void {
  requireFit(model, FEATURE_VERSION, selectorShapes(architectureOf(model)));
}

export interface Prediction {
  /** For each candidate, how likely the expert is to choose it. */
  scores: Float64Array;
  /** From the trial's duals to those that the run is expected to end at. */
  moves: Float64Array;
}

export function predict(model: Model, description: Description): Prediction {
  const shape = shapeOf(architectureOf(model));
  const tensors = tensorsOf(model);
  const outputs = outputsOf(() => bipartiteForward(description.graph, shape, tensors));
  return readOutputs(outputs, description);
}

export function readOutputs(
  outputs: Float32Array,
  { graph, candidateCount, directions }: Description,
): Prediction {
  const scores = new Float64Array(candidateCount);
  for (let column = 0; column < candidateCount; column++) {
    scores[column] = 1 / (1 + Math.exp(-outputs[column])) || 0;
  }
  const first = rowCount(graph.columns);
  const moves = new Float64Array(graph.rowCount);
  for (const [way, direction] of directions.entries()) {
    for (let row = 0; row < moves.length; row++) {
      moves[row] += outputs[first + row * DIRECTIONS + way] * direction[row] || 0;
    }
  }
  return { scores, moves };
}
