import { redoStruction, type Struction, undoStruction } from "./struction.ts";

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

  /** The node is to be spared unless one of the guards is. */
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
