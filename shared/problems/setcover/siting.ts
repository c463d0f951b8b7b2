/**
 * The location set covering problem of Toregas, Swain, ReVelle and Bergman, "The location of emergency
 * service facilities", 1971: each site is a set, which holds the points within a radius of it.
 */
import type { Source } from "../../formats/body.ts";
import { NumberList } from "../../formats/number-list.ts";
import { type FormatReading, invalid, quote, type ReadContext } from "../../formats/reading.ts";
import { readWeights } from "../../formats/table/columns.ts";
import { isBlank, type Table } from "../../formats/table/table.ts";
import { placesOf } from "../../formats/tables.ts";
import { Shortlist } from "../../graph/costs.ts";
import type { PointData, SetData } from "../../graph/instance-data.ts";
import { PointCosts } from "../../graph/point-costs.ts";
import { enforceLimit, type Limits } from "../../support/limits.ts";
import { Work } from "../../support/work.ts";

/** A point at exactly the radius is covered, although its distance may be rounded up by this share. */
const ROUNDING = 1e-9;

export interface Siting {
  radius: number;
  /** A list, or a file's text. Left out, any point may be a site. */
  sites?: unknown;
}

export function readSiting(
  source: Source,
  context: ReadContext,
  { radius, sites: given }: Siting,
): FormatReading {
  const points = placesOf(source, context);
  const sites =
    given === undefined
      ? points
      : placesOf(typeof given === "string" ? given : { sites: given }, context, "sites");
  const table = sites.items?.table;
  const radii = new Float64Array(sites.data.x.length).fill(radius);
  if (table) readOwnRadii(table, radii);
  const costs = (table && readWeights(table, sites !== points)) ?? new Float64Array(radii.length).fill(1);
  const places = joined(sites.data, points.data);
  const data: SetData = {
    kind: "sets",
    elementCount: points.data.x.length,
    ...reached(places, radii, context.limits),
    costs,
    places,
  };
  return { ...sites, format: points.format, data, elementIds: points.ids };
}

/** A site's field "radius" takes the place of the common one. */
function readOwnRadii(table: Table, radii: Float64Array): void {
  table.read(() => {
    const column = table.take("radius", { names: ["radius"] });
    if (column < 0) return;
    let site = 0;
    table.each((cells) => {
      if (!isBlank(cells[column])) radii[site] = table.number(cells, column, "a radius");
      if (radii[site++] < 0)
        throw table.fault(
          "invalid-value",
          `a radius must be 0 or more, not ${quote(cells[column])}.`,
          column,
        );
    });
  });
}

function joined(sites: PointData, points: PointData): PointData {
  if (sites.x.length === 0) return points;
  if (points.x.length === 0) return sites;
  if (sites.metric !== points.metric || !sites.z !== !points.z) {
    const detail =
      'The points and the sites have different kinds of coordinates. Give both as "lat" and "lon", or both on the same axes.';
    throw invalid("mixed-coordinates", detail);
  }
  const join = (first: Float64Array, second: Float64Array): Float64Array => {
    const both = new Float64Array(first.length + second.length);
    both.set(first);
    both.set(second, first.length);
    return both;
  };
  return {
    ...sites,
    x: join(sites.x, points.x),
    y: join(sites.y, points.y),
    z: sites.z && points.z && join(sites.z, points.z),
  };
}

/** The points in reach of each site. `places` lists the sites first. */
function reached(
  places: PointData,
  radii: Float64Array,
  limits: Limits,
): Pick<SetData, "offsets" | "elements"> {
  const offsets = new Int32Array(radii.length + 1);
  const list = new WithinReach(radii.length);
  const count = places.x.length;
  // Sites are group 0, which the search passes over.
  const filter = { penalties: new Float64Array(count), groups: new Int32Array(count).fill(1, radii.length) };
  const find = PointCosts.of(places).finder(filter, new Work(Number.POSITIVE_INFINITY));
  radii.forEach((radius, site) => {
    list.limit = radius * (1 + ROUNDING) + Number.MIN_VALUE;
    find(site, 0, list);
    offsets[site + 1] = list.points.length;
    enforceLimit(limits, "nonZeros", list.points.length);
  });
  return { offsets, elements: list.points.finish() };
}

/** Keeps all that is offered, so the limit never tightens. */
class WithinReach extends Shortlist {
  readonly points = new NumberList(Int32Array);
  private readonly firstPoint: number;

  constructor(firstPoint: number) {
    super(0);
    this.firstPoint = firstPoint;
  }

  override offer(place: number): void {
    this.points.push(place - this.firstPoint);
  }
}
