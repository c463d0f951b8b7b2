import { parseDecimal } from "../decimal.ts";
import { type Ids, IdTable } from "../ids.ts";
import { NumberList } from "../number-list.ts";
import { degreesFault, nodeLimit, type Positions, textOf } from "../reading.ts";
import { RowNames } from "./names.ts";
import { NODE_WEIGHT, ROLES, type Role } from "./roles.ts";
import type { Cells, Table } from "./table.ts";
import { notNegative, takeWeight } from "./weights.ts";

export interface Nodes {
  table: Table;
  ids: Ids;
  /** Whether a field gave the ids. If not, they are positions. */
  named: boolean;
  /** The format's own ids, by which edges may go, if the caller chose other names. */
  keys: IdTable | null;
  weights: Float64Array | null;
  positions?: Positions;
}

interface NodeHints {
  /** Whether any field that tells the nodes apart may name them. */
  guess: boolean;
  /** The graph's coordinate system, as OSMnx states it. */
  crs?: unknown;
}

/** The nodes that a graph or a matrix lists beside its edges. */
export function readNodes(table: Table, { guess, crs }: NodeHints): Nodes {
  const { context } = table;
  table.subject = "nodes";
  return table.read(() => {
    const weigh = context.weights === "nodes" ? takeWeight(table, NODE_WEIGHT, "a weight", false) : null;
    const degrees = takeDegrees(table, isInDegrees(crs));
    const names = new RowNames(table, nodeLimit(context), guess);
    const key = table.header.isAsked("id")
      ? (table.spare().find((column) => table.header.names[column] === "id") ?? -1)
      : -1;
    const keys = key < 0 ? null : new IdTable(context.limits, nodeLimit(context));
    const [weights, lat, lon] = [0, 1, 2].map(() => new NumberList(Float64Array));
    table.each((cells) => {
      names.add(cells);
      if (keys && !keys.add(table.id(cells, key, "an id")))
        throw table.fault("duplicate-id", "this id is used twice. Give each its own.", key);
      if (weigh) weights.push(notNegative(table, weigh(cells)));
      if (!degrees) return;
      const [latitude, longitude] = [numberIn(cells, degrees[0]), numberIn(cells, degrees[1])];
      const isSound = degreesFault(latitude, longitude) === null && !Number.isNaN(latitude + longitude);
      lat.push(isSound ? latitude : Number.NaN);
      lon.push(isSound ? longitude : Number.NaN);
    });
    const ids = names.finish();
    return {
      table,
      ids,
      keys,
      named: table.columnOf("id") >= 0,
      weights: weights.finish().some((weight) => weight !== 1) ? weights.finish() : null,
      positions: degrees ? { lat: lat.finish(), lon: lon.finish() } : undefined,
    };
  });
}

/** By the EPSG codes of the usual geographic systems. */
export function isInDegrees(crs: unknown): boolean {
  return /\b(4[1-3]\d\d|4490|46[0-2]\d|4674|4979|6318|6668|7844|CRS\d\d)\b|longlat/i.test(textOf(crs));
}

/** A node's position only serves to draw it, so one that is unclear is left out and is no fault. */
function takeDegrees(table: Table, xyAreDegrees: boolean): number[] | null {
  const pairs: Role[][] = [[ROLES.lat, ROLES.lon], ...(xyAreDegrees ? [[ROLES.y, ROLES.x]] : [])];
  for (const [latitude, longitude] of pairs) {
    const [lat, lon] = [table.offers("lat", latitude), table.offers("lon", longitude)];
    if (lat.length !== 1 || lon.length !== 1 || lat[0] === lon[0]) continue;
    table.taken.set(lat[0], "lat").set(lon[0], "lon");
    return [lat[0], lon[0]];
  }
  return null;
}

function numberIn(cells: Cells, column: number): number {
  const cell = cells[column];
  return typeof cell === "number" ? cell : parseDecimal(textOf(cell));
}
