import type { Metric } from "../graph/instance-data.ts";
import { enforceLimit } from "../support/limits.ts";
import { IdTable, numberedIds } from "./ids.ts";
import { type MatrixLayout, readMatrixStream } from "./matrix-stream.ts";
import { NumberList } from "./number-list.ts";
import { quote, type ReadContext, type Reading } from "./reading.ts";
import { isLetter, Tokenizer } from "./tokenizer.ts";
import { XRAY_SPEEDS, xrayMatrix } from "./xray.ts";

const COMMENTS = "#%";
const METRICS: Metric[] = [
  "EUC_2D",
  "EUC_3D",
  "MAN_2D",
  "MAN_3D",
  "MAX_2D",
  "MAX_3D",
  "CEIL_2D",
  "ATT",
  "GEO",
];

/** The matrix is symmetric wherever a triangle is given, so its columns are the other triangle's rows. */
const LAYOUTS = new Map<string, MatrixLayout>([
  ["FULL_MATRIX", { part: "full", diagonal: true }],
  ["UPPER_ROW", { part: "upper", diagonal: false }],
  ["LOWER_ROW", { part: "lower", diagonal: false }],
  ["UPPER_DIAG_ROW", { part: "upper", diagonal: true }],
  ["LOWER_DIAG_ROW", { part: "lower", diagonal: true }],
  ["UPPER_COL", { part: "lower", diagonal: false }],
  ["LOWER_COL", { part: "upper", diagonal: false }],
  ["UPPER_DIAG_COL", { part: "lower", diagonal: true }],
  ["LOWER_DIAG_COL", { part: "upper", diagonal: true }],
]);

/** The keywords that this reader acts on, with the values it takes. */
const CHOICES = new Map<string, string[]>([
  ["TYPE", ["TSP", "ATSP"]],
  ["EDGE_WEIGHT_TYPE", [...METRICS, ...XRAY_SPEEDS.keys(), "EXPLICIT"]],
  ["EDGE_WEIGHT_FORMAT", [...LAYOUTS.keys(), "FUNCTION"]],
]);

interface Header {
  size: number | null;
  choices: Map<string, string>;
}

export function namesTsplib(text: string): boolean {
  return /^[ \t]*(DIMENSION[ \t]*:|EDGE_WEIGHT_TYPE\b|NODE_COORD_SECTION\b)/im.test(text.slice(0, 20_000));
}

/** `own` may take a keyword or a section first, for a format that extends TSPLIB. It says whether it did. */
export function readTsplib(
  text: string,
  context: ReadContext,
  own?: (keyword: string, value: string, tokens: Tokenizer) => boolean,
): Reading {
  const tokens = new Tokenizer(text);
  const header: Header = { size: null, choices: new Map() };
  let reading: Reading | null = null;
  while (tokens.seek(COMMENTS)) {
    const { keyword, value } = readKeyword(tokens);
    if (keyword === "EOF") break;
    if (own?.(keyword, value, tokens)) continue;
    const explicit = header.choices.get("EDGE_WEIGHT_TYPE") === "EXPLICIT";
    if (keyword === "DISPLAY_DATA_SECTION" || (keyword === "NODE_COORD_SECTION" && explicit)) {
      while (hasRow(tokens)) tokens.nextLine();
    } else if (keyword === "NODE_COORD_SECTION" || keyword === "EDGE_WEIGHT_SECTION") {
      if (reading) throw tokens.fault("unexpected-text", `${keyword} gives the distances a second time.`);
      reading = (keyword === "NODE_COORD_SECTION" ? readPoints : readWeights)(tokens, header, context);
    } else if (keyword.endsWith("_SECTION")) {
      throw tokens.fault(
        "unsupported-feature",
        `${keyword.slice(0, 60)} is not supported, and leaving it out would change the problem. Remove it to solve the plain tour.`,
      );
    } else if (!/^[A-Z]/.test(keyword)) {
      throw tokens.fault(
        "unexpected-text",
        `expected a keyword such as NODE_COORD_SECTION before these values.`,
      );
    } else noteKeyword(tokens, header, keyword, value);
  }
  if (reading) return reading;
  throw tokens.fault(
    "cut-short",
    "the file has no NODE_COORD_SECTION or EDGE_WEIGHT_SECTION. Was it cut short?",
  );
}

/** The cities of a TSPLIB tour file, in order. */
export function readTsplibTour(text: string): number[] {
  const tokens = new Tokenizer(text);
  while (tokens.seek() && readKeyword(tokens).keyword !== "TOUR_SECTION");
  const tour: number[] = [];
  while (hasRow(tokens)) {
    const city = tokens.number("a city");
    if (city < 0) break;
    tour.push(city);
  }
  return tour;
}

/** Takes "KEY : value", "KEY: value", "KEY:value" and "KEY value". A section's data is left unread. */
function readKeyword(tokens: Tokenizer): { keyword: string; value: string } {
  const word = tokens.word();
  const keyword = word.split(":", 1)[0].toUpperCase();
  if (keyword.endsWith("_SECTION")) {
    if (tokens.peek() === ":".charCodeAt(0)) tokens.word();
    return { keyword, value: "" };
  }
  const rest = `${word.slice(keyword.length)} ${tokens.restOfLine()}`;
  return { keyword, value: (/[^\s:]+/.exec(rest)?.[0] ?? "").toUpperCase() };
}

function noteKeyword(tokens: Tokenizer, header: Header, keyword: string, value: string): void {
  if (keyword === "DIMENSION") {
    if (!/^\d+$/.test(value))
      throw tokens.fault("invalid-value", `DIMENSION is ${quote(value)}, not a count.`);
    header.size = Number(value);
  }
  const known = CHOICES.get(keyword);
  if (!known) return;
  if (keyword === "TYPE" && value.includes("VRP"))
    throw tokens.fault(
      "unsupported-feature",
      `TYPE ${quote(value)} is a routing problem. Send it to /solve/vrp.`,
    );
  if (!known.includes(value)) {
    throw tokens.fault(
      "unsupported-feature",
      `${keyword} ${quote(value)} is not supported. Use ${known.join(", ")}.`,
    );
  }
  header.choices.set(keyword, value);
}

export function hasRow(tokens: Tokenizer): boolean {
  return tokens.seek(COMMENTS) && !isLetter(tokens.peek());
}

function readPoints(tokens: Tokenizer, { size, choices }: Header, { limits }: ReadContext): Reading {
  const type = choices.get("EDGE_WEIGHT_TYPE");
  if (size === null || !type) {
    throw tokens.fault(
      "missing-header",
      "DIMENSION and EDGE_WEIGHT_TYPE must come before NODE_COORD_SECTION.",
    );
  }
  const speeds = XRAY_SPEEDS.get(type);
  enforceLimit(limits, speeds ? "matrixSize" : "cities", size);
  const ids = new IdTable(limits, "cities");
  const axes = Array.from(
    { length: speeds || type.endsWith("3D") ? 3 : 2 },
    () => new NumberList(Float64Array),
  );
  while (hasRow(tokens)) {
    if (ids.count === size) throw tokens.miscount("cities", size, size + 1);
    const city = tokens.count("a city number");
    if (!ids.add(city)) throw tokens.fault("duplicate-id", `city ${city} is listed twice.`);
    for (const axis of axes) axis.push(tokens.number("a coordinate"));
    tokens.endLine(COMMENTS);
  }
  if (ids.count < size) throw tokens.miscount("cities", size, ids.count);
  const coordinates = axes.map((axis) => axis.finish());
  if (speeds) return { data: xrayMatrix(coordinates, speeds), ids };
  const [x, y, z = null] = coordinates;
  return { data: { kind: "points", metric: type as Metric, x, y, z }, ids };
}

function readWeights(tokens: Tokenizer, { size, choices }: Header, { limits }: ReadContext): Reading {
  const layout = LAYOUTS.get(choices.get("EDGE_WEIGHT_FORMAT") ?? "");
  if (size === null || !layout || (choices.get("EDGE_WEIGHT_TYPE") ?? "EXPLICIT") !== "EXPLICIT") {
    throw tokens.fault(
      "missing-header",
      "DIMENSION, EDGE_WEIGHT_TYPE: EXPLICIT and a matrix layout in EDGE_WEIGHT_FORMAT must come before EDGE_WEIGHT_SECTION.",
    );
  }
  return { data: readMatrixStream(tokens, size, layout, limits), ids: numberedIds(size, 1) };
}
