/** A tour's listed costs, whatever the format: missing arcs, and numbers that are very likely a mistake. */
import type { EdgeData, MatrixData } from "../graph/instance-data.ts";
import type { Ids } from "./ids.ts";
import { doubt, type FormatReading, quote, type ReadContext } from "./reading.ts";

export function settleMatrix(data: MatrixData, { ids, format }: FormatReading, context: ReadContext): void {
  const { size, costs } = data;
  const { noArc } = context.options;
  if (typeof noArc === "number") {
    const wasTriangle = isTriangle(data, Infinity);
    for (let at = 0; at < costs.length; at++) if (costs[at] === noArc) costs[at] = Infinity;
    if (!wasTriangle) mirrorTriangle(data, context);
  }
  if (noArc !== undefined) return;
  refuseMinusOne(costs, (at) => [Math.floor(at / size), at % size], ids, context);
  if (size < 3 || (context.named && format === "csv")) return;
  if (!context.directed && isTriangle(data, 0)) {
    const detail =
      "one triangle of the matrix is all zeros, which would be free steps. Set noArc to 0 to let the other serve both ways";
    doubt(context, "zero-triangle", detail);
  } else if (!context.directed && hasZerosForGaps(data)) {
    const detail = "Many costs are 0 between places that lie apart. Set noArc to 0 if that means no road";
    // Other formats have their own way to leave an arc out, so their zeros are taken as meant.
    if (format === "csv") doubt(context, "zero-costs", detail);
    else context.log.notes.add(`${detail}.`);
  }
}

export function settleEdges(data: EdgeData, ids: Ids, context: ReadContext): EdgeData {
  const { sources, targets, weights } = data;
  const { noArc } = context.options;
  if (weights && noArc === undefined)
    refuseMinusOne(weights, (at) => [sources[at], targets[at]], ids, context);
  if (!weights || typeof noArc !== "number") return data;
  const isArc = (_: number, edge: number): boolean => weights[edge] !== noArc;
  return {
    ...data,
    sources: sources.filter(isArc),
    targets: targets.filter(isArc),
    weights: weights.filter(isArc),
  };
}

function refuseMinusOne(
  costs: Float64Array,
  endsOf: (at: number) => number[],
  ids: Ids,
  context: ReadContext,
): void {
  let first: number[] | null = null;
  for (let at = 0; at < costs.length; at++) {
    if (costs[at] >= 0) continue;
    const ends = endsOf(at);
    if (ends[0] === ends[1]) continue;
    if (costs[at] !== -1) return;
    first ??= ends;
  }
  if (!first) return;
  const [from, to] = first.map((end) => quote(ids.at(end)));
  const detail = `the only negative cost is -1, as from ${from} to ${to}, which usually means no road. Set noArc to -1 if so`;
  doubt(context, "minus-one", detail);
}

/** Whether one triangle holds nothing but `blank`, and the other does not. */
function isTriangle({ size, costs }: MatrixData, blank: number): boolean {
  let [above, below] = [false, false];
  for (let row = 0; row < size && !(above && below); row++) {
    for (let column = 0; column < row; column++) {
      below ||= costs[row * size + column] !== blank;
      above ||= costs[column * size + row] !== blank;
    }
  }
  return above !== below;
}

/** A distance chart fills one triangle and leaves the other empty. Completes it, and says if it was one. */
export function mirrorTriangle(data: MatrixData, context: ReadContext): boolean {
  if (context.directed || !isTriangle(data, Infinity)) return false;
  const { size, costs } = data;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) {
      const cost = Math.min(costs[row * size + column], costs[column * size + row]);
      costs[row * size + column] = cost;
      costs[column * size + row] = cost;
    }
  }
  context.log.notes.add("One triangle of the matrix is empty, so the other serves both ways.");
  return true;
}

/** An adjacency matrix has zeros for a quarter of its pairs or more. Places that really coincide have equal rows. */
function hasZerosForGaps({ size, costs }: MatrixData): boolean {
  let zeros = 0;
  let pair = -1;
  for (let at = 0; at < costs.length; at++) {
    if (costs[at] !== 0 || at % (size + 1) === 0) continue;
    zeros++;
    pair = at;
  }
  if (4 * zeros < size * (size - 1)) return false;
  const ends = [Math.floor(pair / size), pair % size];
  const [first, second] = ends.map((row) => costs.subarray(row * size, (row + 1) * size));
  return first.some((cost, to) => !ends.includes(to) && cost !== second[to]);
}
