import type { EdgeData, MatrixData } from "../graph/instance-data.ts";
import { enforceLimit } from "../support/limits.ts";
import { EdgeCollector } from "./edge-collector.ts";
import type { Ids } from "./ids.ts";
import { invalid, quote, type ReadContext } from "./reading.ts";

interface Mirrors {
  /** 1 for each entry from a higher node to a lower one that is also stored the other way. */
  isMirror: Uint8Array;
  mirrored: number;
  /** Entries, loops aside, that are stored in one direction only. */
  lone: number;
  /** An entry whose mirror image has another weight, or -1. */
  unequal: number;
}

export interface Merged extends Pick<Mirrors, "mirrored" | "lone"> {
  data: EdgeData;
}

/**
 * Makes one edge of each entry and its mirror image. Where the two directions differ, a tour takes
 * the entries as one-way arcs, and a cut is refused: no one weight is the right one.
 */
export function mergeMirrors(entries: EdgeData, ids: Ids, context: ReadContext): Merged {
  const { isMirror, mirrored, lone, unequal } = findMirrors(entries);
  const oneWay = context.directed ?? (mirrored > 0 && (lone > 0 || unequal >= 0));
  let data = entries;
  if (context.shape === "tour" && oneWay) data = { ...entries, directed: true };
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
      if (isMirror[entry]) continue;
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
  return { data, mirrored, lone };
}

function findMirrors({ nodeCount, sources, targets, weights }: EdgeData): Mirrors {
  const found: Mirrors = { isMirror: new Uint8Array(sources.length), mirrored: 0, lone: 0, unequal: -1 };
  let rising = 0;
  let falling = 0;
  for (let entry = 0; entry < sources.length; entry++) {
    if (sources[entry] < targets[entry]) rising++;
    else if (sources[entry] > targets[entry]) falling++;
  }
  if (rising === 0 || falling === 0) return { ...found, lone: rising + falling };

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
      total[slot] = (seenFrom[slot] === low ? total[slot] : 0) + (weights ? weights[entry] : 1);
      seenFrom[slot] = low;
    }
    for (let entry = first[low]; entry >= 0; entry = next[entry]) {
      const slot = slotOf(entry);
      if (seenFrom[slot ^ 1] !== low) found.lone++;
      else if (slot & 1) {
        found.isMirror[entry] = 1;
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
      if (weight !== 0 && weight !== Infinity) edges.add(from, to, weight);
    }
  }
  return mergeMirrors(edges.finish(size), ids, context).data;
}
