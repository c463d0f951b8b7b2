import type { PointData } from "../../graph/instance-data.ts";
import { isJsonList, isJsonObject } from "../json-text.ts";
import { invalid, quote, type ReadContext, type Reading } from "../reading.ts";
import { isInDegrees } from "../table/nodes.ts";
import { readPlaces } from "../table/places.ts";
import { type RecordForm, RecordTable } from "../table/records.ts";
import { type Fields, listAt, pointerTo } from "./values.ts";

/** Point features, each with its properties as its fields. */
export function readGeoJson(json: Fields, context: ReadContext): Reading & { data: PointData } {
  const features = json.features === undefined ? [json] : listAt(json, "features", context.limits, "cities");
  const form: RecordForm = {
    shapes: "a feature is an object",
    fixed: { lonLat: "geometry" },
    place: (position, steps) => ({
      pointer: pointerTo(
        "features",
        position,
        ...(steps.length > 0 && steps[0] !== "geometry" ? ["properties"] : []),
        ...steps,
      ),
    }),
  };
  const records = {
    *[Symbol.iterator](): Iterator<Fields> {
      let position = 0;
      for (const feature of features) yield recordOf(isJsonObject(feature) ? feature : {}, position++);
    },
  };
  // Older GeoJSON may name a projection, whose coordinates are lengths in a plane.
  const projected = isJsonObject(json.crs) && !isInDegrees(json.crs);
  return readPlaces(new RecordTable(records, form, context), projected);
}

function recordOf({ id, properties, geometry }: Fields, position: number): Fields {
  const { type, coordinates } = isJsonObject(geometry) ? geometry : ({} as Fields);
  // GIS programs export a layer of points as multipoints of one.
  const isLone = type === "MultiPoint" && isJsonList(coordinates) && coordinates.length === 1;
  if (type !== "Point" && !isLone) {
    const detail = `expected a feature with one point, but its geometry is ${quote(type)}. Send points only.`;
    throw invalid("invalid-value", detail, { pointer: pointerTo("features", position, "geometry") });
  }
  return {
    id,
    ...(isJsonObject(properties) && properties),
    geometry: isLone ? (coordinates as unknown[])[0] : coordinates,
  };
}
