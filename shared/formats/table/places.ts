import type { PointData } from "../../graph/instance-data.ts";
import { enforceLimit } from "../../support/limits.ts";
import { NumberList } from "../number-list.ts";
import { degreesFault, doubt, quote, type Reading, textOf } from "../reading.ts";
import {
  type Axis,
  isWkt,
  POSITION_ROLES,
  parseAngle,
  parsePosition,
  positionFields,
} from "./coordinates.ts";
import { PLACE_KINDS, requireKind } from "./kind.ts";
import { RowNames } from "./names.ts";
import type { Cells, Table } from "./table.ts";

export const SUMMARY_ROW = /^((grand |sub)?totals?|sum|mean|average):?$/i;

/** Adds a row's coordinates to the lists of x, y and z. On the globe, x is the latitude. */
interface Locator {
  degrees: boolean;
  locate(cells: Cells, axes: NumberList<Float64Array>[]): void;
}

/** A place a row. `planar` says that a position in one field is x and y, whatever it looks like. */
export function readPlaces(table: Table, planar = false): Reading & { data: PointData } {
  const { context } = table;
  table.subject = "places";
  return table.read(() => {
    const { degrees, locate } =
      table.sample.length > 0 ? locatorOf(table, planar) : { degrees: false, locate() {} };
    const names = new RowNames(table, "cities");
    const axes = [0, 1, 2].map(() => new NumberList(Float64Array));
    let last: unknown;
    table.each((cells) => {
      if (axes[0].length >= context.limits.cities) enforceLimit(context.limits, "cities", axes[0].length + 1);
      locate(cells, axes);
      names.add(cells);
      last = cells[0];
    });
    if (table.textual && !context.named && SUMMARY_ROW.test(textOf(last))) {
      const detail = `the last row, ${quote(last)}, looks like a summary and no place. Remove it`;
      doubt(
        context,
        "summary-row",
        detail,
        table.placeWhere((cells) => cells[0] === last),
      );
    }
    const [x, y, z] = axes.map((axis) => axis.finish());
    return {
      data: { kind: "points", metric: degrees ? "sphere" : "euclidean", x, y, z: z.length > 0 ? z : null },
      ids: names.finish(),
      items: { table },
      positions: degrees ? { lat: x, lon: y } : undefined,
    };
  });
}

function locatorOf(table: Table, planar: boolean): Locator {
  const kind = requireKind(table, PLACE_KINDS);
  if (kind === "position") return positionLocator(table, planar);
  if (kind === "plane") {
    const [x, y, z] = ["x", "y", "z"].map((role) => table.take(role));
    return {
      degrees: false,
      locate(cells, axes) {
        axes[0].push(table.number(cells, x, "a number for x"));
        axes[1].push(table.number(cells, y, "a number for y"));
        if (z >= 0) axes[2].push(table.number(cells, z, "a number for z"));
      },
    };
  }
  const [lat, lon] = [table.take("lat"), table.take("lon")];
  const angle = (cells: Cells, column: number, axis: Axis, what: string): number => {
    const cell = cells[column];
    const isSpelt = typeof cell === "string" && (cell.charCodeAt(0) > 57 || !isDigit(cell, cell.length - 1));
    const value = isSpelt ? parseAngle(cell, axis) : Number.NaN;
    return Number.isNaN(value) ? table.number(cells, column, what, true) : value;
  };
  return {
    degrees: true,
    locate(cells, axes) {
      const latitude = angle(cells, lat, "NS", "a latitude");
      const longitude = angle(cells, lon, "EW", "a longitude");
      const fault = degreesFault(latitude, longitude);
      if (fault) throw table.fault("invalid-value", fault, Math.abs(latitude) > 90 ? lat : lon);
      axes[0].push(latitude);
      axes[1].push(longitude);
    },
  };
}

function positionLocator(table: Table, planar: boolean): Locator {
  const { header, sample } = table;
  const chosen = POSITION_ROLES.find((role) => header.isAsked(role)) ?? (header.choice("lonLat") && "lonLat");
  const fields = chosen
    ? [{ column: table.take(chosen, { names: [] }), role: chosen }]
    : positionFields(header, sample);
  const [{ column, role }] = fields;
  // WKT has no unit. Projected coordinates lie far outside the range of degrees, and small whole numbers may be either.
  const unitless = sample.flatMap(
    (cells) => (isWkt(cells[column]) && parsePosition(cells[column], false)) || [],
  );
  const isProjected = !header.isAsked("lonLat") && unitless.some((value) => Math.abs(value) > 360);
  const isUnclear = !chosen && !isProjected && unitless.length > 0 && unitless.every(Number.isInteger);
  if (fields.length > 1 || role === null || isUnclear) {
    const names = header.list(fields.map((field) => field.column));
    const detail = `coordinates are in ${names}. Say which field counts, and in what order, with fields.latLon or fields.lonLat, or with fields.xy for a plane.`;
    throw table.fault("ambiguous-columns", detail);
  }
  table.taken.set(column, role);
  const degrees = role !== "xy" && !isProjected && (!planar || header.isAsked(role));
  return {
    degrees,
    locate(cells, axes) {
      const position = parsePosition(cells[column], role === "latLon");
      const fault = position
        ? degrees && degreesFault(...position)
        : `expected a point's two coordinates, but found ${quote(cells[column])}.`;
      if (fault || !position) throw table.fault("invalid-value", String(fault), column);
      axes[0].push(position[degrees ? 0 : 1]);
      axes[1].push(position[degrees ? 1 : 0]);
    },
  };
}

function isDigit(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= 48 && code <= 57;
}
