/**
 * The mixing method: Wang, Chang and Kolter, "The Mixing method: low-rank coordinate descent for semidefinite
 * programming with diagonal constraints", 2017. Ours adds momentum, and stops after a few sweeps.
 */
import { rowCount, type WeightedAdjacency } from "../../../graph/adjacency.ts";
import type { Work } from "../../../support/work.ts";
import type { CutSearch } from "../state.ts";

/** The semidefinite relaxation at a low rank: a unit vector for each node. */
export class CutVectors {
  /** The length of each node's field. At the optimum, these are the dual solution. */
  readonly duals: Float64Array;
  private readonly graph: WeightedAdjacency;
  private readonly vectors: Float64Array;
  private readonly field: Float64Array;
  private readonly momentum: number;

  constructor(graph: WeightedAdjacency, { parameters, random }: CutSearch, work: Work) {
    const size = rowCount(graph);
    this.graph = graph;
    this.momentum = parameters.mixingMomentum;
    this.duals = new Float64Array(size);
    this.field = new Float64Array(dimensionsFor(size));
    this.vectors = new Float64Array(size * this.field.length);
    for (let at = 0; at < this.vectors.length; at++) this.vectors[at] = random.float() - 0.5;
    work.spend(1000 + 6 * this.vectors.length);
  }

  /** Turns each vector away from its neighbours', and returns the sum of the duals and the primal value that it tends to. */
  sweep(work: Work): { trace: number; primal: number } {
    const { duals, field, vectors } = this;
    let trace = 0;
    let primal = 0;
    for (let node = 0; node < duals.length; node++) {
      for (let first = 0; first < field.length; first += 4) this.gather(node, first);
      for (let at = 0; at < field.length; at++) primal += field[at] * vectors[node * field.length + at];
      duals[node] = this.turn(node * field.length);
      trace += duals[node];
    }
    work.spend(sweepMs(this.graph) * 1e6);
    return { trace, primal };
  }

  private gather(node: number, first: number): void {
    const { vectors, field } = this;
    const { offsets, targets, weights } = this.graph;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    const end = offsets[node + 1];
    for (let entry = offsets[node]; entry < end; entry++) {
      const at = targets[entry] * field.length + first;
      const weight = weights[entry];
      a -= weight * vectors[at];
      b -= weight * vectors[at + 1];
      c -= weight * vectors[at + 2];
      d -= weight * vectors[at + 3];
    }
    field[first] = a;
    field[first + 1] = b;
    field[first + 2] = c;
    field[first + 3] = d;
  }

  /** Returns the length of the field. */
  private turn(start: number): number {
    const { vectors, field, momentum } = this;
    const length = lengthOf(field);
    if (length === 0) return 0;
    const scale = (1 + momentum) / length;
    for (let at = 0; at < field.length; at++) field[at] = scale * field[at] - momentum * vectors[start + at];
    const shrink = 1 / lengthOf(field);
    for (let at = 0; at < field.length; at++) vectors[start + at] = shrink * field[at];
    return length;
  }
}

export function sweepMs(graph: WeightedAdjacency): number {
  return (dimensionsFor(rowCount(graph)) * (8 * rowCount(graph) + 0.65 * graph.targets.length)) / 1e6;
}

/** About the optimum's rank in a random graph, as a multiple of the four that `gather` adds up at once. */
function dimensionsFor(size: number): number {
  return 4 * Math.ceil(Math.cbrt(size) / 3);
}

function lengthOf(vector: Float64Array): number {
  let squares = 0;
  for (let at = 0; at < vector.length; at++) squares += vector[at] * vector[at];
  return Math.sqrt(squares);
}
