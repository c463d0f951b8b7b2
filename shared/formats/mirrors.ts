import type { EdgeData, MatrixData } from "../graph/instance-data.ts";
import { enforceLimit } from "../support/limits.ts";
import { EdgeCollector } from "./edge-collector.ts";
import type { Ids } from "./ids.ts";
import { invalid, quote, type ReadContext } from "./reading.ts";

const MIRROR = 1;
export const LONE = 2;

interface Mirrors {
  /** MIRROR for an entry from a higher node to a lower one that is also stored the other way, and LONE for one that is not stored both ways. */
  marks: Uint8Array;
  mirrored: number;
  /** Entries, loops aside, that are stored in one direction only. */
  lone: number;
  /** An entry whose mirror image has another weight, or -1. */
  unequal: number;
}

export interface Merged extends Omit<Mirrors, "marks"> {
  data: EdgeData;
}

/**
 * Makes one edge of each entry and its mirror image. Where the two directions differ, a tour takes
 * the entries as one-way arcs, and a cut is refused: no one weight is the right one.
 */
export function mergeMirrors(entries: EdgeData, ids: Ids, context: ReadContext): Merged {
  const { marks, mirrored, lone, unequal } = findMirrors(entries, context);
  const oneWay = context.directed ?? (mirrored > 0 && (lone > 0 || unequal >= 0));
  let data = entries;
  if (context.shape === "tour" && oneWay) data = { ...entries, directed: true };
  else if (unequal >= 0 && context.shape === "tour") data = entries;
  else if (unequal >= 0 && context.weights === "edges") {
    const [from, to] = [entries.sources, entries.targets].map((ends) => quote(ids.at(ends[unequal])));
    throw invalid(
      "asymmetric-weights",
      `The edge from ${from} to ${to} has another weight in the other direction. Give both one weight, or send an edge list, in which each line is an edge of its own.`,
    );
  } else if (mirrored > 0) {
    const { sources, targets, weights } = entries;
    let kept = 0;
    for (let entry = 0; entry < sources.length; entry++) {
      if (marks[entry] === MIRROR) continue;
      sources[kept] = sources[entry];
      targets[kept] = targets[entry];
      if (weights) weights[kept] = weights[entry];
      kept++;
    }
    data = {
      ...entries,
      sources: sources.slice(0, kept),
      targets: targets.slice(0, kept),
      weights: weights?.slice(0, kept) ?? null,
    };
  }
  enforceLimit(context.limits, "edges", data.sources.length);
  return { data, mirrored, lone, unequal };
}

/** Of repeated entries, a tour takes the cheapest and a cut their sum. */
export function findMirrors(
  { nodeCount, sources, targets, weights }: EdgeData,
  { shape }: ReadContext,
): Mirrors {
  const found: Mirrors = { marks: new Uint8Array(sources.length), mirrored: 0, lone: 0, unequal: -1 };
  let rising = 0;
  let falling = 0;
  for (let entry = 0; entry < sources.length; entry++) {
    if (sources[entry] < targets[entry]) rising++;
    else if (sources[entry] > targets[entry]) falling++;
  }
  if (rising === 0 || falling === 0)
    return { ...found, marks: found.marks.fill(LONE), lone: rising + falling };

  // Chain the entries by their lower node; within one chain, the higher node names the pair.
  const first = new Int32Array(nodeCount).fill(-1);
  const next = new Int32Array(sources.length);
  for (let entry = 0; entry < sources.length; entry++) {
    if (sources[entry] === targets[entry]) continue;
    const low = Math.min(sources[entry], targets[entry]);
    next[entry] = first[low];
    first[low] = entry;
  }
  const seenFrom = new Int32Array(2 * nodeCount).fill(-1);
  const total = new Float64Array(2 * nodeCount);
  const slotOf = (entry: number): number =>
    sources[entry] < targets[entry] ? 2 * targets[entry] : 2 * sources[entry] + 1;
  for (let low = 0; low < nodeCount; low++) {
    for (let entry = first[low]; entry >= 0; entry = next[entry]) {
      const slot = slotOf(entry);
      const weight = weights ? weights[entry] : 1;
      if (seenFrom[slot] !== low) total[slot] = weight;
      else total[slot] = shape === "tour" ? Math.min(total[slot], weight) : total[slot] + weight;
      seenFrom[slot] = low;
    }
    for (let entry = first[low]; entry >= 0; entry = next[entry]) {
      const slot = slotOf(entry);
      if (seenFrom[slot ^ 1] !== low) {
        found.marks[entry] = LONE;
        found.lone++;
      } else if (slot & 1) {
        found.marks[entry] = MIRROR;
        found.mirrored++;
        if (total[slot] !== total[slot ^ 1]) found.unequal = entry;
      }
    }
  }
  return found;
}

/** A tour takes a full matrix as it is. To a graph problem it is an adjacency matrix: zero is no edge. */
export function matrixAsNeeded(matrix: MatrixData, ids: Ids, context: ReadContext): MatrixData | EdgeData {
  if (context.shape === "tour") return matrix;
  const { size, costs } = matrix;
  const edges = new EdgeCollector(context, 2);
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++) {
      const weight = costs[from * size + to];
      if (weight !== 0 && weight !== Infinity && weight !== context.options.noArc)
        edges.add(from, to, weight);
    }
  }
  return mergeMirrors(edges.finish(size), ids, context).data;
}
