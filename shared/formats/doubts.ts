/** Almost any text with two words a line is a list of edges, so the signs of something else count against it. */
import type { EdgeData } from "../graph/instance-data.ts";
import { parseDecimal } from "./decimal.ts";
import type { IdTable } from "./ids.ts";
import { invalid, lineFault, type Needs, quote } from "./reading.ts";

/** What is left on ids by lines such as "(1, 2)", "1 -- 2", "1 2;" or "1: 2". */
const PUNCTUATED = /^[([{][^)\]}]+$|^(--|->|<->)$|.[,;]$|^\w+:$/;

/** `line` is that of the first edge. A fault with no line counts as having read further than any other format's. */
export function refuseDoubtful(data: EdgeData, ids: IdTable, line: number, { shape }: Needs): void {
  const { sources, targets } = data;
  if (sources.length === 0) throw lineFault(line, "empty-body", "the text holds nothing but comments.");
  if (startsWithWords(data, ids)) {
    throw lineFault(
      line,
      "unknown-columns",
      `${quote(`${ids.at(0)} ${ids.at(targets[0])}`)} looks like a title or header. Set header to true if so, or format to "edgelist" if it is an edge.`,
    );
  }
  if (startsWithCounts(data, ids)) {
    throw invalid(
      "ambiguous-format",
      `Line ${line} may be an edge, or the counts of nodes and edges. Remove it, or set format to "edgelist" if it is an edge.`,
    );
  }
  const isSplit = (node: number): boolean => /^[^([{]*[,;]/.test(String(ids.at(node)));
  if (sources.every((source, edge) => isSplit(source) || isSplit(targets[edge]))) {
    throw lineFault(
      line,
      "ambiguous-format",
      'every line has a comma or semicolon. Set format to "csv", or to "edgelist" if those are part of the ids.',
    );
  }
  refusePunctuation(ids, line, "edgelist");
  if (shape === "tour" && mayBePoints(data, ids)) {
    throw invalid(
      "unknown-columns",
      'These rows look like coordinates. Number their columns, as in fields.x=1 and fields.y=2, or set format to "edgelist" if they are edges.',
    );
  }
}

export function refusePunctuation(ids: IdTable, line: number, format: string): void {
  ids.eachWord((id) => {
    if (!PUNCTUATED.test(id)) return;
    const detail = `${quote(id)}, here or below, would be a node. Write each edge as two bare ids, or set format to "${format}" if it is one.`;
    throw lineFault(line, "ambiguous-format", detail);
  });
}

function isWord(ids: IdTable, node: number): boolean {
  return Number.isNaN(parseDecimal(String(ids.at(node))));
}

/** Whether the first edge starts with a word that never returns: among numbers, or as in "protein1 protein2". */
function startsWithWords({ sources, targets }: EdgeData, ids: IdTable): boolean {
  if (sources.length < 2 || !isWord(ids, 0) || sources.includes(0, 1) || targets.includes(0, 1)) return false;
  const stem = /^(\w{3,20})(?:1 \1[2]|a \1b)$/i.exec(`${ids.at(0)} ${ids.at(targets[0])}`)?.[1];
  for (let node = targets[0] + 1; node < ids.count; node++) {
    if (stem ? String(ids.at(node)).startsWith(stem) : isWord(ids, node)) return false;
  }
  return true;
}

/** Whether the first edge is "n m" above m edges between nodes from 0 to n - 1. Gset takes those from 1. */
function startsWithCounts({ sources, targets }: EdgeData, ids: IdTable): boolean {
  const [nodeCount, edgeCount] = [sources[0], targets[0]].map((node) => Number(ids.at(node)));
  if (edgeCount !== sources.length - 1 || ids.indexOf(0) < 0) return false;
  const isBelow = (node: number, edge: number): boolean => edge === 0 || Number(ids.at(node)) < nodeCount;
  return sources.every(isBelow) && targets.every(isBelow);
}

/** Read as edges, rows of coordinates end in numbers and have more loose ends than any path. */
function mayBePoints({ sources, targets }: EdgeData, ids: IdTable): boolean {
  const degrees = new Int32Array(ids.count);
  for (const source of sources) degrees[source]++;
  const scattered = ids.count > sources.length + 1 || degrees.every((rows) => rows <= 1);
  for (const target of targets) degrees[target]++;
  if (!scattered || degrees.filter((degree) => degree === 1).length <= 2) return false;
  return !targets.some((node) => isWord(ids, node));
}
