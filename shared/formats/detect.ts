import { EdgewiseError } from "../support/errors.ts";
import { readCsv, recogniseCsv } from "./csv/read.ts";
import { namesDimacs, readDimacs } from "./dimacs.ts";
import { readEdgeList } from "./edge-list.ts";
import { readGset } from "./gset.ts";
import { namesMatrixMarket, readMatrixMarket } from "./matrix-market.ts";
import { readMetis } from "./metis.ts";
import { namesHittingSet, readHittingSet, readOrlib, readRail } from "./orlib.ts";
import {
  type Format,
  invalid,
  type Needs,
  type ReadContext,
  type Reading,
  type Recognition,
  type TextReader,
} from "./reading.ts";
import { namesTsplib, readTsplib } from "./tsplib.ts";

type TextFormat = Exclude<Format, "json">;

interface Candidate {
  format: TextFormat;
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

/** Formats that are not read, named so that the error is not about an edge list's second line. */
const FOREIGN: [title: string, start: RegExp][] = [
  ["XML or HTML", /^\s*<(\?xml|!doctype|graphml|gexf|gpx|kml|html)\b/i],
  ["Graphviz DOT", /^\s*(strict )?(di)?graph( [^\s{]+)?\s*\{/],
  ["GML", /^\s*(Creator .*\s+)?graph\s+\[\s/],
  ["Pajek", /^\s*\*(vertices|network)\s/i],
];

/** Reads text in the given format, the one it names, or the only one in which it is valid. */
export function readText(
  text: string,
  format: TextFormat | undefined,
  context: ReadContext,
): Reading & { format: Format } {
  const foreign = format ? undefined : FOREIGN.find(([, start]) => start.test(text.slice(0, 1000)));
  if (foreign)
    throw invalid("wrong-format", `${foreign[0]} is not read. Export the instance as CSV or JSON.`);
  const fits = ({ shapes }: Candidate): boolean => shapes.includes(context.shape);
  const toTry: Candidate[] = [];
  for (const candidate of CANDIDATES) {
    if (format && format !== candidate.format) continue;
    const recognition = format ? "named" : candidate.recognise(text, context);
    if (recognition === "possible" && fits(candidate)) toTry.push(candidate);
    if (recognition !== "named") continue;
    if (fits(candidate)) return { ...candidate.read(text, context), format: candidate.format };
    const formats = CANDIDATES.filter(fits)
      .map((other) => other.format)
      .join(", ");
    throw invalid(
      "wrong-format",
      `This problem cannot be read from ${candidate.title}. It takes json, ${formats}.`,
    );
  }
  return readTheOnlyWay(text, toTry, context);
}

function readTheOnlyWay(
  text: string,
  candidates: Candidate[],
  context: ReadContext,
): Reading & { format: Format } {
  const readings: (Reading & { format: Format })[] = [];
  const failures: { title: string; error: EdgewiseError }[] = [];
  for (const { format, title, read } of candidates) {
    try {
      readings.push({ ...read(text, context), format });
    } catch (error) {
      if (!(error instanceof EdgewiseError)) throw error;
      failures.push({ title, error });
    }
  }
  if (readings.length === 1) return readings[0];
  if (readings.length > 1) {
    const formats = readings.map(({ format }) => `"${format}"`).join(" or ");
    throw invalid("ambiguous-format", `This text has more than one valid reading. Set format to ${formats}.`);
  }
  // The format that got furthest is most likely the one that was meant.
  const reach = ({ place }: EdgewiseError): number => place.line ?? Infinity;
  const { title, error } = failures.reduce((best, next) =>
    reach(next.error) > reach(best.error) ? next : best,
  );
  if (error.kind !== "invalid") throw error;
  throw invalid(error.code, `${error.message} (Read as ${title}; no other format fits either.)`, error.place);
}
