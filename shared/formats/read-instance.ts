import type { EdgeData, InstanceData } from "../graph/instance-data.ts";
import type { Namer } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import type { OpenBody, Source } from "./body.ts";
import { settleEdges, settleMatrix } from "./costs.ts";
import { readAny } from "./detect.ts";
import { settleDirection } from "./direction.ts";
import { type Ids, numberedIds } from "./ids.ts";
import { type OwnColumns, ownColumnsOf } from "./items.ts";
import type { ReadOptions } from "./options.ts";
import { refuseZeroDistances, refuseZeroPosition, rounded } from "./points.ts";
import {
  doubt,
  emptyLog,
  type Format,
  type FormatReading,
  invalid,
  isUnweighted,
  type Needs,
  type Positions,
  quote,
  type ReadContext,
} from "./reading.ts";
import { type ReadReport, reportOf } from "./report.ts";
import { refuseConstraints } from "./table/leftovers.ts";
import { byRole } from "./table/roles.ts";

/** An instance as it was sent. It serves as a problem's `Input`. */
export interface ReadInstance {
  data: InstanceData;
  nameItem: Namer;
  nameElement: Namer;
  /** Of what solutions list: nodes, cities or sets. */
  ids: Ids;
  format: Format;
  read: ReadReport;
  /** Each item's latitude and longitude, if the body gave any. */
  positions: Positions | null;
  /** The caller's own fields of the listed items. Null unless `keepColumns` was set and the items have fields. */
  ownColumns: ((items: readonly number[]) => OwnColumns) | null;
}

/**
 * Reads a body's instance, and refuses what could be misread. A problem with formats or roles of its own gives a
 * `reader`, whose further results are passed on. The instance keeps nothing of the body's text alive.
 */
export function readOpenBody<Own extends FormatReading = FormatReading>(
  needs: Needs,
  body: OpenBody,
  given: ReadOptions,
  limits: Limits,
  reader?: (source: Source, context: ReadContext) => Own,
): ReadInstance & Omit<Own, keyof FormatReading> {
  const options = given.fields ? { ...given, fields: byRole(given.fields) } : given;
  const { format, directed } = options;
  const context = { ...needs, limits, options, named: format !== undefined, directed, log: emptyLog() };
  for (const name of body.passedOver) context.log.ignored.add(name);
  const reading = (reader ?? readAny)(body.instance, context) as Own;
  for (const table of context.log.tables) refuseConstraints(table);
  const data = context.shape === "tour" ? settleTour(reading, context) : settleOther(reading, context);
  const { ids, elementIds = numberedIds(0, 0), items, positions = null, oneWay: _, ...own } = reading;
  return {
    ...own,
    data,
    ids,
    nameItem: namer(ids),
    nameElement: namer(elementIds),
    read: reportOf({ ...reading, data }, context),
    positions,
    ownColumns: options.keepColumns && items ? ownColumnsOf.bind(null, { ids, items }) : null,
  } as ReadInstance & Omit<Own, keyof FormatReading>;
}

function namer(ids: Ids): Namer {
  return (index) => quote(ids.at(index));
}

function settleTour(reading: FormatReading, context: ReadContext): InstanceData {
  const { rounding } = context.options;
  let { data } = reading;
  if (data.kind === "edges")
    data = settleEdges(settleDirection(data, reading, context), reading.ids, context);
  if (data.kind === "matrix") settleMatrix(data, reading, context);
  if (data.kind === "points") refuseZeroPosition(data, reading.ids, context);
  if (data.kind === "points" && !rounding) refuseZeroDistances(data, context);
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
  let loops = 0;
  for (let edge = 0; weights && edge < sources.length; edge++)
    if (sources[edge] === targets[edge] && weights[edge] !== 0) loops++;
  if (loops === 0) return;
  context.log.ignored.add("loops");
  // JSON's edges are written for us, so there it takes a loop at most nodes.
  const isDiagonal = loops >= (format === "json" ? Math.max(3, 0.75 * nodeCount) : 2);
  if (!isDiagonal || !weights?.some((weight) => weight < 0)) return;
  doubt(
    context,
    "weighted-loops",
    `${loops} loops have weights, as a QUBO's diagonal has, and a cut would drop them. Send it to /solve/qubo`,
  );
}
