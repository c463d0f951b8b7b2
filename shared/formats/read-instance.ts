import type { InstanceData } from "../graph/instance-data.ts";
import type { Namer } from "../support/errors.ts";
import type { Limits } from "../support/limits.ts";
import type { OpenBody, Source } from "./body.ts";
import { readAny } from "./detect.ts";
import { type Ids, numberedIds } from "./ids.ts";
import { type OwnColumns, ownColumnsOf } from "./items.ts";
import type { ReadOptions } from "./options.ts";
import {
  emptyLog,
  type Format,
  type FormatReading,
  type Needs,
  type Positions,
  quote,
  type ReadContext,
} from "./reading.ts";
import { type ReadReport, reportOf } from "./report.ts";
import { settle } from "./settle.ts";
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
  // V8 is slow to add fields after a spread, which would double the cost of a small body.
  const context = { limits, options, named: format !== undefined, directed, log: emptyLog(), ...needs };
  for (const name of body.passedOver) context.log.ignored.add(name);
  const reading = (reader ?? readAny)(body.instance, context) as Own;
  const data = settle(reading, context);
  const { ids, elementIds = numberedIds(0, 0), items, positions = null, oneWay: _, ...own } = reading;
  return Object.assign(own, {
    data,
    ids,
    nameItem: namer(ids),
    nameElement: namer(elementIds),
    read: reportOf({ ...reading, data }, context),
    positions,
    ownColumns: options.keepColumns && items ? ownColumnsOf.bind(null, { ids, items }) : null,
  }) as unknown as ReadInstance & Omit<Own, keyof FormatReading>;
}

function namer(ids: Ids): Namer {
  return (index) => quote(ids.at(index));
}
