/** Reads and lays out an instance off the page's thread. */
import { type Layout, layOut } from "../../shared/drawing/layout.ts";
import { describeSize, unitOf } from "../../shared/drawing/text.ts";
import type { Id } from "../../shared/formats/ids.ts";
import type { ReadOptions } from "../../shared/formats/options.ts";
import type { ReadInstance } from "../../shared/formats/read-instance.ts";
import type { TourInput } from "../../shared/problems/tsp/instance.ts";
import { readInstance } from "../../shared/solve/request.ts";

export interface LayoutJob {
  problem: string;
  body: string | Uint8Array;
  options: ReadOptions;
}

export interface Drawable {
  layout: Layout;
  ids: Id[];
  /** What a drawing needs of the instance. */
  input: Pick<ReadInstance, "data"> & Partial<TourInput>;
  inMetres: boolean;
  description: string;
}

self.onmessage = ({ data: { problem, body, options } }: MessageEvent<LayoutJob>) => {
  const instance = readInstance(problem, body, options);
  const { data, ids, format } = instance;
  self.postMessage({
    layout: layOut(instance),
    ids: Array.from({ length: ids.count }, (_, index) => ids.at(index)),
    input: { data, route: (instance as Partial<TourInput>).route },
    inMetres: unitOf(problem, data) !== "",
    description: `${describeSize(data)}, read as ${format}`,
  } satisfies Drawable);
};
