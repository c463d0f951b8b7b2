/** Whether a tour's edges are one-way. The caller's `directed` decides first, then the file, then the costs. */
import type { EdgeData } from "../graph/instance-data.ts";
import { EdgeCollector } from "./edge-collector.ts";
import type { Ids } from "./ids.ts";
import { findMirrors, LONE } from "./mirrors.ts";
import { invalid, quote, type ReadContext, type Reading } from "./reading.ts";

export function settleDirection(data: EdgeData, { ids, oneWay }: Reading, context: ReadContext): EdgeData {
  if (context.directed === false || (data.directed && !oneWay)) return data;
  if (oneWay && !oneWay.includes(0)) return { ...data, directed: true };
  const { marks, mirrored, lone, unequal } = findMirrors(data, context);
  if (oneWay) {
    if (!oneWay.includes(1) && unequal < 0) return { ...data, directed: false };
    return withReturns(data, (edge) => oneWay[edge] === 0 && marks[edge] === LONE, context);
  }
  // Road networks list a two-way street twice and a one-way street once. A few repeats show nothing.
  if (lone > 0 && (unequal >= 0 || mirrored > lone))
    throw unclearDirection(data, ids, unequal, marks.indexOf(LONE));
  if (unequal < 0) return data;
  context.log.notes.add("Edges are one-way, as pairs are listed both ways at different costs.");
  return { ...data, directed: true };
}

export function unclearDirection(
  { sources, targets }: EdgeData,
  ids: Ids,
  unequal: number,
  lone = -1,
): Error {
  const pair = (edge: number): string => `${quote(ids.at(sources[edge]))} to ${quote(ids.at(targets[edge]))}`;
  const both =
    unequal < 0 ? "Most pairs are listed both ways" : `${pair(unequal)} costs another amount on the way back`;
  const once = lone < 0 ? "other pairs are" : `${pair(lone)} is`;
  return invalid(
    "ambiguous-direction",
    `${both}, but ${once} listed only once. Set directed to true if each edge is one-way, or to false if each serves both ways.`,
  );
}

/** One-way arcs, with a second for each edge that needs its way back. */
function withReturns(data: EdgeData, needsReturn: (edge: number) => boolean, context: ReadContext): EdgeData {
  const { sources, targets, weights } = data;
  const arcs = new EdgeCollector(context, 2);
  for (let edge = 0; edge < sources.length; edge++) {
    const weight = weights ? weights[edge] : 1;
    arcs.add(sources[edge], targets[edge], weight);
    if (needsReturn(edge)) arcs.add(targets[edge], sources[edge], weight);
  }
  return { ...arcs.finish(data.nodeCount), directed: true };
}
