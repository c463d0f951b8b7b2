import type { CoverGraph } from "../instance.ts";
import { redoStruction, type Struction, undoStruction } from "./struction.ts";

/** What the reductions leave, and how it stands to the whole graph. */
export interface CoverReduction extends CoverGraph {
  /** Each kernel node's number in the whole graph. */
  nodes: Int32Array;
  /** What a lifted cover weighs beyond the kernel's. */
  offset: number;
  trail: Trail;
}

/** The flags of the whole graph's cover, from those of the kernel's. */
export function liftCover({ nodes, trail }: CoverReduction, cover: Uint8Array, size: number): Uint8Array {
  const lifted = new Uint8Array(size).fill(1);
  for (let at = 0; at < nodes.length; at++) lifted[nodes[at]] = cover[at];
  trail.undo(lifted);
  return lifted;
}

/** The flags of a cover of the kernel, near to the whole graph's. Changes `whole`. */
export function projectCover(
  { graph, weights, nodes, trail }: CoverReduction,
  whole: Uint8Array,
): Uint8Array {
  trail.redo(whole);
  const cover = new Uint8Array(nodes.length).map((_, node) => whole[nodes[node]]);
  // The reductions add edges, which this may leave uncovered.
  for (let node = 0; node < nodes.length; node++) {
    for (let entry = graph.offsets[node]; entry < graph.offsets[node + 1] && !cover[node]; entry++) {
      const other = graph.targets[entry];
      if (!cover[other]) cover[weights[other] < weights[node] ? other : node] = 1;
    }
  }
  return cover;
}

const STRUCTION = -1;

/** What the reductions did, in order, for carrying covers between the whole graph and the kernel. */
export class Trail {
  /** Records of `guards..., count, node`, and a lone STRUCTION for each of `structions`. */
  private readonly records: number[];
  private readonly structions: Struction[];

  constructor(records: number[] = [], structions: Struction[] = []) {
    this.records = records;
    this.structions = structions;
  }

  copy(): Trail {
    return new Trail(this.records.slice(), this.structions.slice());
  }

  /** The node joins the independent set unless one of the guards does. */
  insertUnless(node: number, guards: number[]): void {
    for (const guard of guards) this.records.push(guard);
    this.records.push(guards.length, node);
  }

  addStruction(struction: Struction): void {
    this.records.push(STRUCTION);
    this.structions.push(struction);
  }

  /** Decides the removed nodes, last first. They must start in the cover. */
  undo(cover: Uint8Array): void {
    const { records, structions } = this;
    for (let at = records.length, struction = structions.length; at > 0; ) {
      const node = records[--at];
      if (node === STRUCTION) undoStruction(structions[--struction], cover);
      else {
        let needed = 0;
        for (let guards = records[--at]; guards > 0; guards--) needed |= cover[records[--at]] ^ 1;
        cover[node] = needed;
      }
    }
  }

  /** Only structions give a node's number a new meaning. */
  redo(cover: Uint8Array): void {
    for (const struction of this.structions) redoStruction(struction, cover);
  }
}
