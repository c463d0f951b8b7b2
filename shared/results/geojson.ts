import type { ReadInstance } from "../formats/read-instance.ts";
import type { Cell, ResultTable } from "../problems/contract.ts";

/** RFC 7946: a line for each tour or route, and then a point for each row of the table. */
export function toGeoJson(
  { columns, rows, lines = [] }: ResultTable,
  { instance, answer }: { instance: ReadInstance; answer: { objective: number } },
): object {
  const { positions } = instance;
  const place = (item: number): number[][] => {
    const [lat, lon] = [positions?.lat[item] ?? Number.NaN, positions?.lon[item] ?? Number.NaN];
    // Longitudes are read up to 360, and a node of a road network may have no position.
    return Number.isNaN(lat + lon) ? [] : [[lon > 180 ? lon - 360 : lon, lat]];
  };
  const feature = (type: string, coordinates: unknown, properties: Record<string, Cell>): object => ({
    type: "Feature",
    geometry: coordinates ? { type, coordinates } : null,
    properties,
  });
  return {
    type: "FeatureCollection",
    objective: answer.objective,
    features: [
      ...lines.flatMap(({ items, properties }) => {
        const coordinates = items.flatMap(place);
        return coordinates.length > 1 ? feature("LineString", coordinates, properties) : [];
      }),
      ...rows.map(({ item, cells }) =>
        feature("Point", place(item)[0], Object.fromEntries(columns.map((name, at) => [name, cells[at]]))),
      ),
    ],
  };
}
