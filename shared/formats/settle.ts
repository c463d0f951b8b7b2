/** What is done to an instance of any format once it is read: the caller's options, and refusals of likely mistakes. */
import type { EdgeData, InstanceData } from "../graph/instance-data.ts";
import { settleEdges, settleMatrix } from "./costs.ts";
import { settleDirection } from "./direction.ts";
import { noteDegrees, refuseZeroDistances, refuseZeroPosition, rounded } from "./points.ts";
import {
  doubt,
  type Format,
  type FormatReading,
  invalid,
  isUnweighted,
  type ReadContext,
} from "./reading.ts";
import { refuseConstraints } from "./table/constraints.ts";

export function settle(reading: FormatReading, context: ReadContext): InstanceData {
  for (const table of context.log.tables) refuseConstraints(table);
  return context.shape === "tour" ? settleTour(reading, context) : settleOther(reading, context);
}

function settleTour(reading: FormatReading, context: ReadContext): InstanceData {
  const { rounding } = context.options;
  let { data } = reading;
  if (data.kind === "edges")
    data = settleEdges(settleDirection(data, reading, context), reading.ids, context);
  if (data.kind === "matrix") settleMatrix(data, reading, context);
  if (data.kind === "points") refuseZeroPosition(data, reading.ids, context);
  if (data.kind === "points" && !rounding) refuseZeroDistances(data, context);
  if (data.kind === "points") noteDegrees(data, context);
  return rounding ? rounded(data, rounding) : data;
}

function settleOther({ data, ids, format }: FormatReading, context: ReadContext): InstanceData {
  const { rounding, noArc, ignore } = context.options;
  if (rounding && rounding !== "none")
    throw invalid(
      "invalid-option",
      '"rounding" applies to the distances of a tour or a route, and this problem has none.',
    );
  if (data.kind === "sets" && isUnweighted(context)) data.costs.fill(1);
  if (data.kind !== "edges") return data;
  if (context.weights === "edges" && context.log.ignored.has("node weights") && !ignore?.includes("weight")) {
    const detail =
      'the nodes have weights, which a cut does not honour. /solve/qubo weighs nodes as well as edges. To solve without, set ignore to "weight".';
    throw invalid("unused-field", detail);
  }
  if (context.weights === "edges" && !context.loops) refuseDiagonal(data, format, context);
  return noArc === undefined ? data : settleEdges(data, ids, context);
}

/** A loop adds nothing to a cut. Several, among weights of both signs, are a QUBO's linear terms. */
function refuseDiagonal(
  { nodeCount, sources, targets, weights }: EdgeData,
  format: Format,
  context: ReadContext,
): void {
  let [loops, ones] = [0, 0];
  for (let edge = 0; weights && edge < sources.length; edge++) {
    if (sources[edge] !== targets[edge] || weights[edge] === 0) continue;
    loops++;
    if (weights[edge] === 1) ones++;
  }
  if (loops === 0) return;
  context.log.ignored.add("loops");
  // JSON's edges are written for us, so there it takes a loop at most nodes.
  const isDiagonal = loops >= (format === "json" ? Math.max(3, 0.75 * nodeCount) : 2);
  // Correlations have a diagonal of ones.
  const isCorrelation =
    ones === nodeCount &&
    weights?.every((weight) => Math.abs(weight) <= 1) &&
    !weights.every(Number.isInteger);
  if (!isDiagonal || isCorrelation || !weights?.some((weight) => weight < 0)) return;
  doubt(
    context,
    "weighted-loops",
    `${loops} loops have weights, as a QUBO's diagonal has, and a cut would drop them. Send it to /solve/qubo`,
  );
}
