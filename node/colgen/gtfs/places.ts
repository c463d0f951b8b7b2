import type { Trip } from "../../../shared/colgen/families/crew/timetable.ts";
import { parseDecimal } from "../../../shared/formats/decimal.ts";
import { degreesFault, invalid, quote } from "../../../shared/formats/reading.ts";
import { PointCosts } from "../../../shared/graph/point-costs.ts";
import type { Feed } from "./feed.ts";

export interface Place {
  /** For plans. */
  name: string;
  /** For messages. */
  title: string;
  latitude: number;
  longitude: number;
}

/** A position that is wrong by less than this is not noticed. */
const NEAR_KM = 50;
/** Faster than any timetabled train. */
const TOP_SPEED_KMH = 400;

export function readStops(feed: Feed): Map<string, Place> {
  const stops = new Map<string, Place>();
  feed.each("stops", ["stop_id", "stop_lat", "stop_lon"], (row) => {
    // Nodes inside a station need no position.
    if (row.get("stop_lat") === "" && row.get("stop_lon") === "") return;
    const [latitude, longitude] = [parseDecimal(row.get("stop_lat")), parseDecimal(row.get("stop_lon"))];
    if (!(Math.abs(latitude) <= 90)) throw row.expected("stop_lat", "degrees from -90 to 90");
    if (!(Math.abs(longitude) <= 180)) throw row.expected("stop_lon", "degrees from -180 to 180");
    const id = row.get("stop_id");
    const earlier = stops.get(id);
    if (earlier && (earlier.latitude !== latitude || earlier.longitude !== longitude))
      throw row.expected("stop_id", "an id that no other stop has");
    const name = `${row.get("stop_name")} [${id}]`.trim();
    stops.set(id, { name, title: `stop ${quote(id)}`, latitude, longitude });
  });
  return stops;
}

export function depotAt(text: string): Omit<Place, "name"> {
  const numbers = text.split(",").map((part) => parseDecimal(part.trim()));
  const [latitude, longitude] = numbers;
  const readable = numbers.length === 2 && !numbers.some(Number.isNaN);
  const fault = readable
    ? degreesFault(latitude, longitude)
    : `it is neither a stop_id nor "latitude,longitude".`;
  if (fault) throw invalid("invalid-depot", `The depot ${quote(text)} cannot be placed: ${fault}`);
  return { title: "the depot", latitude, longitude };
}

/** Between each two places, along the great circle. */
export function kilometresBetween(places: Place[]): number[][] {
  const metres = PointCosts.of({
    kind: "points",
    metric: "sphere",
    x: Float64Array.from(places, (place) => place.latitude),
    y: Float64Array.from(places, (place) => place.longitude),
    z: null,
  });
  return places.map((_, from) => places.map((_, to) => metres.cost(from, to) / 1000));
}

/** Refuses a failed geocode at 0,0, and a stop that its trip cannot reach in time, as after swapped degrees. */
export function checkPositions(places: Place[], kilometres: number[][], trips: Trip[]): void {
  const placed = ({ title, latitude, longitude }: Place): string => `${title} at ${latitude},${longitude}`;
  const isZero = ({ latitude, longitude }: Place): boolean => latitude === 0 && longitude === 0;
  const zero = places.findIndex(isZero);
  const toOthers = kilometres[zero]?.filter((_, place) => !isZero(places[place])) ?? [];
  if (toOthers.length > 0 && Math.min(...toOthers) > NEAR_KM) {
    const detail = `${placed(places[zero])} is far from every other place. Give it its real position.`;
    throw invalid("misplaced-stop", detail);
  }
  for (const { id, start, relief, end } of trips) {
    for (const [from, to] of [
      [start, relief],
      [relief, end],
    ]) {
      const [length, minutes] = [kilometres[from.place][to.place], to.time - from.time];
      if (length <= NEAR_KM + (TOP_SPEED_KMH * minutes) / 60) continue;
      throw invalid(
        "misplaced-stop",
        `Trip ${quote(id)} has ${minutes} minutes for the ${Math.round(length)} km from ` +
          `${placed(places[from.place])} to ${placed(places[to.place])}. Correct the one that is misplaced.`,
      );
    }
  }
}
