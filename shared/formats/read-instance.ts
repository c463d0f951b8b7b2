import type { InstanceData } from "../graph/instance-data.ts";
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
  const options = withCostAsWeight(given);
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

/** A set has a cost and an edge a weight, but the role is one. */
function withCostAsWeight(options: ReadOptions): ReadOptions {
  if (options.fields?.cost === undefined || options.fields.weight !== undefined) return options;
  const { cost, ...others } = options.fields;
  return { ...options, fields: { ...others, weight: cost } };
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
  if (context.weights === "edges" && !context.loops && format !== "json") refuseDiagonal(data, context);
  return noArc === undefined ? data : settleEdges(data, ids, context);
}

/** A loop adds nothing to a cut. Several with weights, some negative, are a QUBO's linear terms. */
function refuseDiagonal(
  { sources, targets, weights }: InstanceData & { kind: "edges" },
  context: ReadContext,
): void {
  let [loops, negative] = [0, 0];
  for (let edge = 0; weights && edge < sources.length; edge++) {
    if (sources[edge] !== targets[edge] || weights[edge] === 0) continue;
    loops++;
    if (weights[edge] < 0) negative++;
  }
  if (loops < 2 || negative === 0) return;
  doubt(
    context,
    "weighted-loops",
    `${loops} loops have weights, as a QUBO's diagonal has, and a cut would drop them. Send it to /solve/qubo`,
  );
}
