/** GraphML, as networkx, OSMnx and Gephi write it: a table of nodes and a table of edges. */
import { Parser } from "saxen";
import { enforceLimit } from "../support/limits.ts";
import type { Fields } from "./json/values.ts";
import { invalid, lineAt, type ReadContext, type Reading } from "./reading.ts";
import { readEdges } from "./table/edges.ts";
import { readNodes } from "./table/nodes.ts";
import { RecordTable } from "./table/records.ts";

/** The parser gets a slice at a time, so that a large file's records are never all in memory. */
const SLICE_CHARACTERS = 32_768;
const MOST_KEYS = 1_000;

interface Key {
  name: string;
  /** The kind of element that it is for, or "all". */
  scope: string;
}

export function namesGraphMl(text: string): boolean {
  return /^\s*</.test(text) && /<graphml[\s>]/.test(text.slice(0, 10_000));
}

export function readGraphMl(text: string, context: ReadContext): Reading {
  const graph: Fields = {};
  const tableOf = (kind: "node" | "edge", fixed: Record<string, string>): RecordTable => {
    const items = { [Symbol.iterator]: () => recordsOf(text, kind, graph, context) };
    const place = (position: number): { line: number } => ({ line: lineOf(text, kind, position) });
    return new RecordTable(items, { shapes: "", fixed, ownsIds: true, textual: true, place }, context);
  };
  const nodeTable = tableOf("node", {});
  const edgeTable = tableOf("edge", { source: "source", target: "target" });
  // Writers put the graph's own data before or after its nodes and edges.
  if (graph.crs === undefined && text.includes('"crs"')) nodeTable.each(() => {});
  const nodes = readNodes(nodeTable, { guess: false, crs: graph.crs });
  return readEdges(edgeTable, nodes, graph.edgedefault === "directed");
}

/** The nodes or the edges, each with its data by name. What the graph says of itself goes into `graph`. */
function* recordsOf(text: string, kind: string, graph: Fields, { limits }: ReadContext): Generator<Fields> {
  const keys = new Map<string, Key>();
  const defaults: Fields = {};
  const open: string[] = [];
  let ready: Fields[] = [];
  let record: Fields = graph;
  let key: Key | undefined;
  let value = "";
  let graphs = 0;
  let tags = 0;
  const parser = new Parser();
  parser.on("openTag", (name, getAttributes, decode) => {
    tags++;
    const parent = open[open.length - 1];
    enforceLimit(limits, "nesting", open.push(name));
    if (open.includes("data") && name !== "data") return;
    const attributes = getAttributes();
    if (name === "hyperedge" || (name === "graph" && ++graphs > 1))
      throw invalid(
        "unsupported-feature",
        `This GraphML has ${name === "graph" ? "several graphs" : "hyperedges"}. Send one plain graph.`,
      );
    if (name === "key" && keys.size < MOST_KEYS) {
      key = { name: decode(attributes["attr.name"] ?? attributes.id ?? ""), scope: attributes.for ?? "all" };
      keys.set(attributes.id, key);
    } else if (name === "data")
      key =
        parent === kind || parent === "graph"
          ? (keys.get(attributes.key) ?? { name: attributes.key, scope: "all" })
          : undefined;
    else if (name === "graph") graph.edgedefault = attributes.edgedefault;
    else if (name === kind) {
      record = { ...defaults };
      for (const attribute in attributes) record[attribute] = decode(attributes[attribute]);
    }
    value = "";
  });
  parser.on("text", (part, decode) => {
    if (key) value += decode(part);
  });
  parser.on("cdata", (part) => {
    value += part;
  });
  parser.on("closeTag", (name) => {
    open.pop();
    if (name === "default" && key && [kind, "all"].includes(key.scope)) defaults[key.name] = value.trim();
    // Data may be called "id" or "source" too, but those name the element's own attributes.
    if (name === "data" && key && value.trim() !== "")
      record[/^(id|source|target)$/.test(key.name) ? `data.${key.name}` : key.name] = value.trim();
    if (name === "data") key = undefined;
    if (name !== kind) return;
    ready.push(record);
    record = graph;
  });
  const refuse = ({ message }: Error): never => {
    throw invalid(
      "invalid-xml",
      `This GraphML is not well-formed: ${message.slice(0, 100)}. Was it cut short?`,
    );
  };
  parser.on("error", refuse);
  parser.on("warn", refuse);
  for (let start = 0, length = SLICE_CHARACTERS; start < text.length; ) {
    parser.write(text.slice(start, start + length));
    start += length;
    // The parser scans an unfinished token again with each slice, so slices grow while no tag opens.
    length = tags === 0 ? 2 * length : SLICE_CHARACTERS;
    tags = 0;
    yield* ready;
    ready = [];
  }
  parser.end();
  if (open.length > 0) refuse(new Error(`<${open.pop()}> is not closed`));
}

function lineOf(text: string, kind: string, position: number): number {
  const tag = new RegExp(`<${kind}[\\s/>]`, "g");
  for (let found = 0; found <= position && tag.test(text); found++);
  return lineAt(text, tag.lastIndex - 1);
}
