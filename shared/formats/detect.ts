import { EdgewiseError } from "../support/errors.ts";
import { namesDimacs, readDimacs } from "./dimacs.ts";
import { readEdgeList } from "./edge-list.ts";
import { readGset } from "./gset.ts";
import { namesMatrixMarket, readMatrixMarket } from "./matrix-market.ts";
import { readMetis } from "./metis.ts";
import { readOrlib } from "./orlib.ts";
import {
  type Format,
  invalid,
  type Needs,
  type ReadContext,
  type Reading,
  type TextReader,
} from "./reading.ts";
import { namesTsplib, readTsplib } from "./tsplib.ts";

export type TextFormat = Exclude<Format, "json">;

interface Candidate {
  format: TextFormat;
  title: string;
  shapes: Needs["shape"][];
  read: TextReader;
  /** For a format that names itself: whether this text does. */
  isNamedBy?: (text: string) => boolean;
}

const GRAPHS: Needs["shape"][] = ["graph", "tour"];

/** Where several fail on the same line, the earliest one's error is reported. */
const CANDIDATES: Candidate[] = [
  {
    format: "mtx",
    title: "Matrix Market",
    shapes: GRAPHS,
    read: readMatrixMarket,
    isNamedBy: namesMatrixMarket,
  },
  { format: "dimacs", title: "DIMACS", shapes: GRAPHS, read: readDimacs, isNamedBy: namesDimacs },
  { format: "tsplib", title: "TSPLIB", shapes: ["tour"], read: readTsplib, isNamedBy: namesTsplib },
  { format: "edgelist", title: "an edge list", shapes: GRAPHS, read: readEdgeList },
  { format: "gset", title: "Gset", shapes: GRAPHS, read: readGset },
  { format: "metis", title: "METIS", shapes: GRAPHS, read: readMetis },
  { format: "orlib", title: "OR-Library", shapes: ["sets"], read: readOrlib },
];

/** Reads text in the given format, the one it names, or the only one in which it is valid. */
export function readText(
  text: string,
  format: TextFormat | undefined,
  context: ReadContext,
): Reading & { format: Format } {
  const fitting = CANDIDATES.filter(({ shapes }) => shapes.includes(context.shape));
  const known = CANDIDATES.find((candidate) =>
    format ? candidate.format === format : candidate.isNamedBy?.(text),
  );
  if (!known)
    return readTheOnlyWay(
      text,
      fitting.filter(({ isNamedBy }) => !isNamedBy),
      context,
    );
  if (!fitting.includes(known)) {
    const formats = fitting.map((candidate) => candidate.format).join(", ");
    throw invalid(
      "wrong-format",
      `This problem cannot be read from ${known.title}. It takes json, ${formats}.`,
    );
  }
  return { ...known.read(text, context), format: known.format };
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
