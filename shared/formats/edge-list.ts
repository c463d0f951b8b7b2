import { findLayout, type Layout } from "./csv/layout.ts";
import { readLayout } from "./csv/read.ts";
import { parseDecimal } from "./decimal.ts";
import { refuseDoubtful } from "./doubts.ts";
import { EdgeCollector } from "./edge-collector.ts";
import { IdTable } from "./ids.ts";
import { lineAt, lineFault, nodeLimit, quote, type ReadContext, type Reading } from "./reading.ts";
import { readEdges } from "./table/edges.ts";
import { type RecordForm, RecordTable } from "./table/records.ts";
import { Tokenizer } from "./tokenizer.ts";

const COMMENTS = "#%";
const OPEN_BRACE = 123;
const ENTRY = /['"]([^'"]{1,40})['"]: ?(?:np\.\w{1,20}\()?['"]?([^,})'"\s]*)/g;

/**
 * One "u v" or "u v weight" a line; ids are labels. Unless the format is named, all lines must be
 * alike, or a damaged file of another format would pass for an edge list.
 */
export function readEdgeList(text: string, context: ReadContext): Reading {
  const tokens = new Tokenizer(text);
  seekEdge(tokens, context);
  const firstLine = tokens.line;
  const table = context.named ? headedTable(text, firstLine, context) : null;
  if (table) return readLayout(text, table, context);
  const reading = /^\S+[ \t]+\S+[ \t]+\{/m.test(text.includes("{") ? text : "")
    ? readDictionaries(text, context)
    : readNumbers(tokens, context);
  if (context.options.comments === undefined) refuseHiddenEdges(text, reading.ids);
  if (!context.named) refuseDoubtful(reading.data, reading.ids, firstLine, context);
  return reading;
}

function readNumbers(tokens: Tokenizer, context: ReadContext): ReturnType<typeof readEdges> {
  const ids = new IdTable(context.limits, nodeLimit(context), true);
  const edges = new EdgeCollector(context);
  const firstLine = tokens.line;
  let allWeighted = false;
  while (seekEdge(tokens, context)) {
    const source = ids.intern(tokens.label("a node"));
    const target = ids.intern(tokens.label("a second node"));
    const weighted = tokens.hasMore(COMMENTS);
    if (edges.count === 0) allWeighted = weighted;
    if (weighted !== allWeighted && !context.named) {
      throw tokens.fault(
        "uneven-rows",
        `this edge has ${weighted ? "a" : "no"} weight, unlike line ${firstLine}. Make the lines alike, or set format to "edgelist" to let a missing weight be 1.`,
      );
    }
    edges.add(source, target, weighted ? tokens.number("an edge weight") : 1);
    if (tokens.hasMore(COMMENTS)) {
      context.log.ignored.add("further columns");
      if (!context.named) {
        throw tokens.fault(
          "uneven-rows",
          'an edge is "u v" or "u v weight", and this line has more. Number its columns, as in fields.source=1 and fields.target=2, or set format to "edgelist" to drop the rest.',
        );
      }
    }
    tokens.nextLine();
  }
  return { data: edges.finish(ids.count), ids };
}

/** networkx's `write_edgelist` ends each line with a dictionary of the edge's attributes. */
function readDictionaries(text: string, context: ReadContext): ReturnType<typeof readEdges> {
  let tokens = new Tokenizer(text);
  function* records(): Generator<unknown[]> {
    for (tokens = new Tokenizer(text); seekEdge(tokens, context); tokens.nextLine()) {
      const edge: unknown[] = [tokens.label("a node"), tokens.label("a second node")];

      if (tokens.peek() === OPEN_BRACE) edge.push(attributesOf(tokens.restOfLine()));
      else if (tokens.hasMore(COMMENTS)) edge.push(tokens.number("an edge weight"));
      yield edge;
    }
  }
  const form: RecordForm = {
    shapes: "",
    tuple: [2, ["source", "target", "weight"]],
    fixed: { source: "source", target: "target" },
    ownsIds: true,
    textual: true,
    place: () => ({ line: tokens.line }),
  };
  return readEdges(new RecordTable({ [Symbol.iterator]: records }, form, context));
}

/** Python's own spelling, as in {'weight': np.float64(2.5), 'colour': 'red'}. */
function attributesOf(dictionary: string): Record<string, unknown> {
  const attributes: Record<string, unknown> = {};
  for (let entry = ENTRY.exec(dictionary); entry; entry = ENTRY.exec(dictionary)) {
    const value = parseDecimal(entry[2]);
    attributes[entry[1]] = Number.isNaN(value) ? entry[2] : value;
  }
  return attributes;
}

function seekEdge(tokens: Tokenizer, { options }: ReadContext): boolean {
  return tokens.seek(options.comments === false ? "" : COMMENTS);
}

/** A line such as "#tea bob" is no remark if "#tea" is a node elsewhere, or if "bob" is and "tea" is not. */
function refuseHiddenEdges(text: string, ids: IdTable): void {
  if (!text.includes("#") && !text.includes("%")) return;
  for (const { 1: source, 2: target, index } of text.matchAll(
    /^[ \t]*([#%][^\s#%]+)[ \t]+(\S+)(?:[ \t]+(?:[-+.\deE]+|\{.*))?[ \t]*$/gm,
  )) {
    const isKnown = (id: string): boolean => ids.indexOf(id) >= 0;
    // Among nodes that are numbers, "#nodes 5" is a remark. "#a b" is an edge that was switched off.
    const fits = /^[#%]./.test(target) || (isKnown(target) && Number.isNaN(parseDecimal(target)));
    if (!isKnown(source) && (!fits || isKnown(source.slice(1)))) continue;
    const detail = `${quote(source)} may start a remark or name a node. Set comments to false if lines that start with # or % are edges, or to true if they are not.`;
    throw lineFault(lineAt(text, index), "ambiguous-format", detail);
  }
}

/** The text's layout, if its first line names columns and is no edge between nodes of those names. */
function headedTable(text: string, firstLine: number, context: ReadContext): Layout | null {
  const layout = findLayout(text, context);
  if (layout?.kind !== "edges" || layout.header?.line !== firstLine) return null;
  const names = layout.header.cells;
  return layout.sample.some(({ cells }) => cells.some((cell) => names.includes(cell))) ? null : layout;
}
