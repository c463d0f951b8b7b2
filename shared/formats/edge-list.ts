import { findLayout } from "./csv/layout.ts";
import { readLayout } from "./csv/read.ts";
import { parseDecimal } from "./decimal.ts";
import { EdgeCollector } from "./edge-collector.ts";
import { IdTable } from "./ids.ts";
import { LARGEST_NUMBER, lineFault, nodeLimit, quote, type ReadContext, type Reading } from "./reading.ts";
import { Tokenizer } from "./tokenizer.ts";

const COMMENTS = "#%";
const OPEN_BRACE = 123;

/**
 * One "u v" or "u v weight" a line; ids are labels. Unless the format is named, all lines must be
 * alike, or a damaged file of another format would pass for an edge list.
 */
export function readEdgeList(text: string, context: ReadContext): Reading {
  const tokens = new Tokenizer(text);
  const ids = new IdTable(context.limits, nodeLimit(context), true);
  const edges = new EdgeCollector(context);
  tokens.seek(COMMENTS);
  const firstLine = tokens.line;
  const table = context.named ? findLayout(text, context) : null;
  if (table?.kind === "edges" && table.header?.line === firstLine) return readLayout(text, table, context);
  let allWeighted = false;
  while (tokens.seek(COMMENTS)) {
    const source = tokens.label("a node", ids);
    const target = tokens.label("a second node", ids);
    const weighted = tokens.hasMore(COMMENTS);
    if (edges.count === 0) allWeighted = weighted;
    if (weighted !== allWeighted && !context.named) {
      throw tokens.fault(
        "uneven-rows",
        `this edge has ${weighted ? "a" : "no"} weight, unlike line ${firstLine}. Make the lines alike, or set format to "edgelist" to let a missing weight be 1.`,
      );
    }
    edges.add(source, target, weighted ? readWeight(tokens) : 1);
    if (!context.named && tokens.hasMore(COMMENTS)) {
      throw tokens.fault(
        "uneven-rows",
        'an edge is "u v" or "u v weight", and this line has more. Name the columns in a header row, or set format to "edgelist" to drop the rest.',
      );
    }
    tokens.nextLine();
  }
  const data = edges.finish(ids.count);
  if (!context.named && startsWithWords(ids, data.sources, data.targets)) {
    throw lineFault(
      firstLine,
      "unknown-columns",
      `${quote(`${ids.at(0)} ${ids.at(1)}`)} looks like a title or header, as all other ids are numbers. Start it with #, or set format to "edgelist" if it is an edge.`,
    );
  }
  const isSplit = (node: number): boolean => /^[^([{]*[,;]/.test(String(ids.at(node)));
  const splitsAsCsv =
    edges.count > 0 && data.sources.every((source, edge) => isSplit(source) || isSplit(data.targets[edge]));
  if (!context.named && splitsAsCsv) {
    throw lineFault(
      firstLine,
      "ambiguous-format",
      'every line has a comma or semicolon. Set format to "csv", or to "edgelist" if those are part of the ids.',
    );
  }
  if (edges.count === 0 && !context.named)
    throw tokens.fault("empty-body", "the text holds nothing but comments.");
  return { data, ids };
}

/** A number, or the attribute dictionary that networkx's `write_edgelist` puts there. */
function readWeight(tokens: Tokenizer): number {
  if (tokens.peek() !== OPEN_BRACE) return tokens.number("an edge weight");
  const written = /['"]weight['"]:\s*(?:np\.\w+\()?([^,})\s]*)/.exec(tokens.restOfLine())?.[1] ?? "1";
  const weight = parseDecimal(written);
  if (Math.abs(weight) <= LARGEST_NUMBER) return weight;
  throw tokens.fault("invalid-value", `expected an edge weight, but found ${quote(written)}.`);
}

/** Whether the first edge joins two words that never return, in a graph of numbers. */
function startsWithWords(ids: IdTable, sources: Int32Array, targets: Int32Array): boolean {
  for (let node = 0; node < ids.count; node++) {
    if (Number.isNaN(parseDecimal(String(ids.at(node)))) !== node < 2) {
      if (node !== 1) return false;
    }
  }
  const returns = (ends: Int32Array): boolean => ends.includes(0, 1);
  return sources.length > 1 && !returns(sources) && !returns(targets);
}
