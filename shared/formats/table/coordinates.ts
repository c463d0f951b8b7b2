/** Places on the globe as people and programs write them in one or two cells. */
import { parseDecimal } from "../decimal.ts";
import { LARGEST_NUMBER } from "../reading.ts";
import type { Header } from "./header.ts";
import { type Cells, isBlank } from "./table.ts";

const PART = "(\\d{1,3}(?:[.,]\\d+)?)";
const ANGLE = new RegExp(
  `^([NSEW]?) ?([+-]?)${PART} ?(?:[°º] ?(?:${PART} ?['′’] ?(?:${PART} ?(?:["″”]|'') ?)?)?)?([NSEW]?)$`,
  "i",
);
const WKT_POINT = /^(?:SRID=(\d+);)?POINT ?Z?M? ?\( ?(\S+) ([^\s)]+)[^)]*\)$/i;
/** Commas may be decimal marks, so those with a space after them are tried first. */
const SEPARATORS = [";", ", ", ",", /(?<=[NSEW]) (?=[\d-])/i, / (?=[NSEW]\d)/i, " "];
const LONGEST_CELL = 200;
const POSITION_NAME = /[ck]oord|location|position|lat|lng|gps|geo|point|centre|center/;

/** The roles of a field with both coordinates. */
export const POSITION_ROLES = ["latLon", "xy", "lonLat"];

export type Axis = "NS" | "EW";

/** Degrees, with or without minutes, seconds and a hemisphere's letter. NaN if it is none on this axis. */
export function parseAngle(text: string, axis: Axis): number {
  const parts = text.length <= LONGEST_CELL && ANGLE.exec(text.replace(/\s+/g, " ").replace("−", "-").trim());
  if (!parts) return Number.NaN;
  const letter = (parts[1] + parts[6]).toUpperCase();
  const [degrees, minutes, seconds] = [3, 4, 5].map((at) =>
    parseDecimal((parts[at] ?? "0").replace(",", ".")),
  );
  if (letter.length > 1 || !axis.includes(letter) || (letter && parts[2]) || minutes >= 60 || seconds > 60)
    return Number.NaN;
  return (parts[2] === "-" || letter === axis[1] ? -1 : 1) * (degrees + minutes / 60 + seconds / 3600);
}

export function isWkt(cell: unknown): boolean {
  return typeof cell === "string" && /^(SRID=\d+;)?POINT ?Z?M? ?\(/i.test(cell);
}

/** Latitude and longitude from one cell, or null. WKT and hemisphere letters fix the order themselves. */
export function parsePosition(cell: unknown, latitudeFirst: boolean): [number, number] | null {
  if (Array.isArray(cell)) {
    const [first, second] = cell
      .slice(0, 2)
      .map((value) => (typeof value === "string" ? parseDecimal(value) : value));
    if (cell.length > 4 || !Number.isFinite(first) || !Number.isFinite(second)) return null;
    if (Math.max(Math.abs(first), Math.abs(second)) > LARGEST_NUMBER) return null;
    return latitudeFirst ? [first, second] : [second, first];
  }
  if (typeof cell !== "string" || cell.length > LONGEST_CELL) return null;
  const text = cell.replace(/\s+/g, " ").trim();
  const wkt = WKT_POINT.exec(text);
  if (wkt) return parsePosition([parseDecimal(wkt[2]), parseDecimal(wkt[3])], false);
  for (const separator of SEPARATORS) {
    const parts = text.replace(/^[([](.*)[)\]]$/, "$1").split(separator);
    // "52,5" is one number with a decimal comma.
    if (parts.length !== 2 || /^-?\d+,\d+$/.test(text)) continue;
    if (!latitudeFirst) parts.reverse();
    for (const [first, second] of [parts, parts.toReversed()]) {
      const position: [number, number] = [parseAngle(first, "NS"), parseAngle(second, "EW")];
      if (!position.some(Number.isNaN)) return position;
    }
  }
  return null;
}

/** A field that holds both coordinates. `role` is null for a list of two numbers whose order nothing tells. */
export interface PositionField {
  column: number;
  role: "latLon" | "lonLat" | null;
}

export function positionFields(header: Header, sample: Cells[]): PositionField[] {
  return header.free().flatMap((column): PositionField[] => {
    const words = header.words[column];
    const cell = sample.find((cells) => !isBlank(cells[column]))?.[column];
    if (isWkt(cell)) return words === "" ? [] : [{ column, role: "lonLat" }];
    const isLikely =
      POSITION_NAME.test(words) ||
      /\.\d{3}.*\.\d{3}/.test(typeof cell === "string" ? cell.slice(0, LONGEST_CELL) : "");
    if (!isLikely || words === "" || /\bx ?y\b/.test(words) || !parsePosition(cell, true)) return [];
    // GeoJSON's order, which databases keep when they put a point in a record.
    const isLongitudeFirst = /(lon|lng).*lat/.test(words) || header.names[column].endsWith(".coordinates");
    // A list has no usual order, also where it was written out as text.
    const isLatitudeFirst = (typeof cell === "string" && cell[0] !== "[") || /lat.*(lon|lng)/.test(words);
    return [{ column, role: isLongitudeFirst ? "lonLat" : isLatitudeFirst ? "latLon" : null }];
  });
}
