import { enforceLimit } from "../support/limits.ts";
import { EdgeCollector } from "./edge-collector.ts";
import { numberedIds } from "./ids.ts";
import { readMatrixStream, transposeInPlace } from "./matrix-stream.ts";
import { matrixAsNeeded, mergeMirrors } from "./mirrors.ts";
import { nodeLimit, quote, type ReadContext, type Reading } from "./reading.ts";
import { Tokenizer } from "./tokenizer.ts";

const COMMENTS = "%#";
const BANNER = /^\s*%{1,2} ?MatrixMarket\s/i;

export function namesMatrixMarket(text: string): boolean {
  return BANNER.test(text);
}

export function readMatrixMarket(text: string, context: ReadContext): Reading {
  const tokens = new Tokenizer(text);
  tokens.seek();
  if (!namesMatrixMarket(text)) {
    throw tokens.fault("missing-header", 'a Matrix Market file starts with "%%MatrixMarket matrix ...".');
  }
  const banner = tokens
    .restOfLine()
    .toLowerCase()
    .replace(/^.*?matrixmarket\s*/, "")
    .split(/\s+/, 4);
  const oneOf = (word: string | undefined, known: string[]): string => {
    if (word !== undefined && known.includes(word)) return word;
    throw tokens.fault(
      "unsupported-feature",
      `the banner has ${quote(word)} in place of ${known.join(" or ")}.`,
    );
  };
  oneOf(banner[0], ["matrix"]);
  const dense = oneOf(banner[1], ["coordinate", "array"]) === "array";
  const pattern = oneOf(banner[2], ["real", "double", "integer", "pattern"]) === "pattern";
  const symmetric = oneOf(banner[3], ["general", "symmetric"]) === "symmetric";

  tokens.seek(COMMENTS);
  const size = tokens.count("the number of rows");
  const columns = tokens.count("the number of columns");
  if (columns !== size) {
    throw tokens.fault("not-square", `a graph needs a square matrix, and this one is ${size} by ${columns}.`);
  }
  enforceLimit(context.limits, nodeLimit(context), size);
  const ids = numberedIds(size, 1);
  if (dense) {
    tokens.endLine(COMMENTS);
    // Arrays are stored by column, so the lower triangle arrives as the rows of the upper one.
    const matrix = readMatrixStream(
      tokens,
      size,
      { part: symmetric ? "upper" : "full", diagonal: true },
      context.limits,
    );
    if (tokens.seek(COMMENTS)) tokens.endLine();
    transposeInPlace(matrix);
    return { data: matrixAsNeeded(matrix, ids, context), ids };
  }

  const claimed = tokens.count("the number of entries");
  tokens.endLine(COMMENTS);
  const edges = new EdgeCollector(context, 2);
  while (tokens.seek(COMMENTS)) {
    if (edges.count === claimed) throw tokens.miscount("entries", claimed, claimed + 1);
    const row = tokens.index("a row", size);
    const column = tokens.index("a column", size);
    edges.add(row, column, pattern ? 1 : tokens.number("a value"));
    tokens.endLine(COMMENTS);
  }
  if (edges.count < claimed) throw tokens.miscount("entries", claimed, edges.count);
  const entries = edges.finish(size);
  if (symmetric) entries.directed = false;
  return {
    data: mergeMirrors(entries, ids, symmetric ? { ...context, directed: false } : context).data,
    ids,
  };
}
