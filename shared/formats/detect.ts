import { EdgewiseError } from "../support/errors.ts";
import type { Source } from "./body.ts";
import { readCsv, recogniseCsv } from "./csv/read.ts";
import { namesDimacs, readDimacs } from "./dimacs.ts";
import { readEdgeList } from "./edge-list.ts";
import { namesGraphMl, readGraphMl } from "./graphml.ts";
import { readGset } from "./gset.ts";
import { readJson } from "./json/instance.ts";
import { namesMatrixMarket, readMatrixMarket } from "./matrix-market.ts";
import { readMetis } from "./metis.ts";
import { namesHittingSet, readHittingSet, readOrlib, readRail } from "./orlib.ts";
import {
  emptyLog,
  type Format,
  type FormatReading,
  invalid,
  type Needs,
  type ReadContext,
  type ReadLog,
  type Recognition,
  type TextReader,
} from "./reading.ts";
import { namesTsplib, readTsplib } from "./tsplib.ts";

interface Candidate {
  format: Format;
  title: string;
  shapes: Needs["shape"][];
  read: TextReader;
  recognise: (text: string, context: ReadContext) => Recognition;
}

const GRAPHS: Needs["shape"][] = ["graph", "tour"];

const possible = (): Recognition => "possible";
const byName =
  (isNamed: (text: string) => boolean) =>
  (text: string): Recognition =>
    isNamed(text) ? "named" : "no";

/** Where several fail on the same line, the earliest one's error is reported. */
// biome-ignore format: one format a line
const CANDIDATES: Candidate[] = [
  { format: "graphml", title: "GraphML", shapes: GRAPHS, read: readGraphMl, recognise: byName(namesGraphMl) },
  { format: "mtx", title: "Matrix Market", shapes: GRAPHS, read: readMatrixMarket, recognise: byName(namesMatrixMarket) },
  { format: "hs", title: "a PACE hitting set", shapes: ["sets"], read: readHittingSet, recognise: byName(namesHittingSet) },
  { format: "dimacs", title: "DIMACS", shapes: GRAPHS, read: readDimacs, recognise: byName(namesDimacs) },
  { format: "tsplib", title: "TSPLIB", shapes: ["tour"], read: readTsplib, recognise: byName(namesTsplib) },
  { format: "csv", title: "CSV", shapes: [...GRAPHS, "sets"], read: readCsv, recognise: recogniseCsv },
  { format: "edgelist", title: "an edge list", shapes: GRAPHS, read: readEdgeList, recognise: possible },
  { format: "gset", title: "Gset", shapes: GRAPHS, read: readGset, recognise: possible },
  { format: "metis", title: "METIS", shapes: GRAPHS, read: readMetis, recognise: possible },
  { format: "orlib", title: "OR-Library", shapes: ["sets"], read: readOrlib, recognise: possible },
  { format: "rail", title: "OR-Library's rail layout", shapes: ["sets"], read: readRail, recognise: possible },
];

const OTHERWISE = "is not read. Export the instance as CSV, JSON or GraphML.";

/** Files that are not read here, named so that the error is not about an edge list's second line. */
const FOREIGN: [start: RegExp, detail: string][] = [
  [
    /^\s*<(?![\s\S]*<graphml[\s>])(\?xml|!doctype|gexf|gpx|kml|html)\b/i,
    `XML or HTML other than GraphML ${OTHERWISE}`,
  ],
  [/^\s*(strict )?(di)?graph( [^\s{]+)?\s*\{/, `Graphviz DOT ${OTHERWISE}`],
  [/^\s*(Creator .*\s+)?graph\s+\[\s/, `GML ${OTHERWISE}`],
  [/^\s*\*(vertices|network)\s/i, `Pajek ${OTHERWISE}`],
  [/^#\s*vartype\s*[:=]|^p qubo /im, "This is a QUBO or an Ising model. Send it to /solve/qubo."],
  [
    /^\s*VEHICLE\s+NUMBER\s+CAPACITY/m,
    "This is a routing problem in Solomon's format. Send it to /solve/vrp.",
  ],
];

/** Reads a body in the given format, the one it names, or the only one in which it is valid. */
export function readAny(source: Source, context: ReadContext): FormatReading {
  const { format } = context.options;
  const isText = typeof source === "string";
  if (format !== undefined && isText === (format === "json" || format === "geojson"))
    throw invalid(
      "wrong-format",
      `The format is set to "${format}", but the instance is ${isText ? "not " : ""}JSON.`,
    );
  if (!isText) return readJson(source, context);
  const foreign = format ? undefined : FOREIGN.find(([start]) => start.test(source.slice(0, 2000)));
  if (foreign) throw invalid("wrong-format", foreign[1]);
  const fits = ({ shapes }: Candidate): boolean => shapes.includes(context.shape);
  const unfit = (title: string): Error => {
    const formats = CANDIDATES.filter(fits).map((other) => other.format);
    return invalid(
      "wrong-format",
      `This problem cannot be read from ${title}. It takes json, ${formats.join(", ")}.`,
    );
  };
  const toTry: Attempt[] = [];
  for (const candidate of CANDIDATES) {
    if (format && format !== candidate.format) continue;
    const recognition = format ? "named" : candidate.recognise(source, context);
    if (recognition === "no") continue;
    if (recognition === "named" && !fits(candidate)) throw unfit(candidate.title);
    if (recognition === "named") return { ...candidate.read(source, context), format: candidate.format };
    if (fits(candidate)) toTry.push({ ...candidate, likely: recognition === "likely" });
  }
  if (format) throw unfit(`"${format}"`);
  return readTheOnlyWay(source, toTry, context);
}

type Attempt = Candidate & { likely: boolean };

function readTheOnlyWay(text: string, attempts: Attempt[], context: ReadContext): FormatReading {
  const readings: { reading: FormatReading; log: ReadLog }[] = [];
  const failures: { title: string; error: EdgewiseError; reach: number }[] = [];
  for (const { format, title, read, likely } of attempts) {
    const log = emptyLog();
    try {
      readings.push({ reading: { ...read(text, { ...context, log }), format }, log });
    } catch (error) {
      if (!(error instanceof EdgewiseError)) throw error;
      failures.push({
        title,
        error,
        reach: likely || error.code === "ambiguous-format" ? Infinity : (error.place.line ?? Infinity),
      });
    }
  }
  if (readings.length === 1) {
    const [{ reading, log }] = readings;
    context.log.tables.push(...log.tables);
    for (const name of log.ignored) context.log.ignored.add(name);
    for (const note of log.notes) context.log.notes.add(note);
    return reading;
  }
  if (readings.length > 1) {
    const formats = readings.map(({ reading }) => `"${reading.format}"`).join(" or ");
    throw invalid("ambiguous-format", `This text has more than one valid reading. Set format to ${formats}.`);
  }
  // The format that got furthest is most likely the one that was meant.
  const { title, error } = failures.reduce((best, next) => (next.reach > best.reach ? next : best));
  if (error.kind !== "invalid") throw error;
  throw invalid(error.code, `${error.message} (Read as ${title}; no other format fits either.)`, error.place);
}
