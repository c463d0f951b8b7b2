import { sequence, transpose } from "../../graph/adjacency.ts";
import type { EdgeData } from "../../graph/instance-data.ts";
import { enforceLimit } from "../../support/limits.ts";
import { EdgeCollector } from "../edge-collector.ts";
import { IdTable } from "../ids.ts";
import { NumberList } from "../number-list.ts";
import { lineFault, nodeLimit, quote, type Reading } from "../reading.ts";
import { Columns } from "./columns.ts";
import { looksNumeric } from "./numbers.ts";
import type { Row } from "./rows.ts";
import { refuseLookalikes } from "./spellings.ts";
import { eachRecord, filled, type Table } from "./table.ts";

/** Where a row has its two ends (source and target, or set and element) and its weight, or -1. */
interface PairColumns {
  first: number;
  second: number;
  weight: number;
  width: number;
}

export function readPairTable(table: Table): Reading {
  const columns = table.header ? byName(table, table.header) : byPosition(table);
  if (table.context.shape === "sets") return readSets(table, columns);
  const { data, ids } = readEdges(table, columns);
  if (!table.context.named && columns.width === 2) checkFirstRow(table, data, ids);
  return { data, ids };
}

/** Two words may be a header or an edge. They are an edge if one of them comes up again as an id. */
function checkFirstRow(table: Table, { sources, targets }: EdgeData, ids: IdTable): void {
  const { header, sample } = table;
  if (header?.cells.some((cell) => ids.indexOf(cell) >= 0)) {
    throw lineFault(
      header.line,
      "ambiguous-format",
      'this row may be a header or an edge, as its words are ids below. Set format to "csv" for a header, or "edgelist" for an edge.',
    );
  }
  const returns = (node: number): boolean => sources.includes(node, 1) || targets.includes(node, 1);
  if (header || sample[0].cells.some(looksNumeric) || returns(sources[0]) || returns(targets[0])) return;
  throw needsHeader(table);
}

function byName({ context, sample }: Table, header: Row): PairColumns {
  const columns = new Columns(header);
  const sets = context.shape === "sets";
  let first = columns.find(sets ? "set" : "source");
  if (first < 0) first = columns.find("id");
  const second = columns.find(sets ? "element" : "target");
  const width = header.cells.length;
  if (context.weights === "nodes") return { first, second, weight: -1, width };
  const weight = columns.find("weight");
  // Taking every weight as 1 would be a wrong answer, if a column of another name holds them.
  const after = Math.max(first, second) + 1;
  const unnamed = sample[0]?.cells.findIndex((cell, column) => column >= after && looksNumeric(cell)) ?? -1;
  if (weight < 0 && unnamed >= 0 && unnamed < width && (context.shape === "tour" || width === after + 1)) {
    throw lineFault(
      header.line,
      "unknown-columns",
      `no column is called weight, cost or distance. Rename ${quote(header.cells[unnamed])} if it is that, or else remove it.`,
    );
  }
  return { first, second, weight, width };
}

/** Without a header, rows of numbers may be a tour's points, and pairs may have the element first. */
function byPosition(table: Table): PairColumns {
  const { context, sample } = table;
  const { cells } = sample[0];
  const mayBePoints = context.shape === "tour" && (cells.length === 2 || looksNumeric(cells[1] ?? ""));
  const unclear = context.shape === "sets" || mayBePoints;
  if (cells.length < 2 || cells.length > 3 || (unclear && !context.named)) throw needsHeader(table);
  if (cells.length === 3 && !looksNumeric(cells[2])) throw needsHeader(table);
  return { first: 0, second: 1, weight: cells.length === 3 ? 2 : -1, width: cells.length };
}

function needsHeader({ context, sample }: Table): Error {
  const { cells, line } = sample.find((row) => row.cells.length > 1) ?? sample[0];
  const headers = {
    graph: '"source,target" or "source,target,weight"',
    tour: '"id,x,y", "id,lat,lon" or "source,target,weight"',
    sets: '"set,element" or "set,element,cost"',
  };
  const found = quote(cells.slice(0, 20).join(","));
  return lineFault(
    line,
    "unknown-columns",
    `expected a header such as ${headers[context.shape]}, but found ${found}.`,
  );
}

function readEdges(table: Table, columns: PairColumns): { data: EdgeData; ids: IdTable } {
  const { context, numbers } = table;
  const { first, second, weight, width } = columns;
  const ids = new IdTable(context.limits, nodeLimit(context), true);
  const edges = new EdgeCollector(context);
  eachRecord(table, width, (cells, line) => {
    const source = ids.intern(filled(cells[first], "a source", line));
    const target = ids.intern(filled(cells[second], "a target", line));
    edges.add(source, target, weight < 0 ? 1 : numbers.read(cells[weight], "a weight", line));
  });
  refuseLookalikes(table, ids, [first, second]);
  return { data: edges.finish(ids.count), ids };
}

/** Under a singular name, "1;2" may be one element or two. */
function holdsLists({ header, sample, context }: Table, column: number): boolean {
  if (header && new Columns(header).holdsLists(column)) return true;
  const listed = context.named
    ? undefined
    : sample.find(({ cells }) => /\S[;|] ?\S/.test(cells[column] ?? ""));
  if (!listed) return false;
  const detail = `${quote(listed.cells[column])} may be a list. Call the column "elements" if so, or else set format to "csv".`;
  throw lineFault(listed.line, "ambiguous-format", detail);
}

/** Spaces part only numbers, since a name may hold them. */
function splitList(cell: string): string[] {
  const list = cell.replace(/^[[{](.*)[\]}]$/s, "$1");
  const parts = list.split(/[,;|]/.test(list) ? /[,;|]/ : /^[\d\s]+$/.test(list) ? /\s/ : "\n");
  return parts.map((part) => part.trim().replace(/^(['"])(.*)\1$/, "$2")).filter((part) => part !== "");
}

function readSets(table: Table, { first, second, weight, width }: PairColumns): Reading {
  const { limits } = table.context;
  const [ids, elementIds] = [new IdTable(limits, "nodes"), new IdTable(limits, "nodes")];
  const [sets, elements] = [new NumberList(Int32Array), new NumberList(Int32Array)];
  const costs = new NumberList(Float64Array);
  const firstLines: number[] = [];
  const lists = holdsLists(table, second);
  const add = (set: number, element: string): void => {
    if (sets.length >= limits.nonZeros) enforceLimit(limits, "nonZeros", sets.length + 1);
    sets.push(set);
    elements.push(elementIds.intern(element));
  };
  eachRecord(table, width, (cells, line) => {
    const set = ids.intern(filled(cells[first], "a set", line));
    if (set === costs.length) {
      costs.push(weight < 0 ? 1 : Number.NaN);
      firstLines.push(line);
    }
    if (weight >= 0 && cells[weight]) {
      const cost = table.numbers.read(cells[weight], "a cost", line);
      if (cost < 0)
        throw lineFault(line, "invalid-value", `expected a cost of 0 or more, but found ${cost}.`);
      if (!Number.isNaN(costs.values[set]) && costs.values[set] !== cost) {
        const detail = `the set ${quote(ids.at(set))} costs ${cost} here and ${costs.values[set]} above. A set has one cost.`;
        throw lineFault(line, "conflicting-fields", detail);
      }
      costs.values[set] = cost;
    }
    const cell = filled(cells[second], "an element", line);
    if (lists) for (const element of splitList(cell)) add(set, element);
    else add(set, cell);
  });
  refuseLookalikes(table, ids, [first]);
  refuseLookalikes(table, elementIds, [second], lists ? splitList : undefined);
  const unpriced = costs.finish().findIndex(Number.isNaN);
  if (unpriced >= 0) {
    throw lineFault(
      firstLines[unpriced],
      "missing-value",
      `no row gives the set ${quote(ids.at(unpriced))} a cost.`,
    );
  }
  // Each row lists one set; the transpose lists each set's rows.
  const oneEach = sequence(sets.length + 1);
  const { offsets, targets: rows } = transpose({ offsets: oneEach, targets: sets.finish() }, ids.count);
  const members = rows.map((row) => elements.values[row]);
  return {
    data: { kind: "sets", elementCount: elementIds.count, offsets, elements: members, costs: costs.finish() },
    ids,
    elementIds,
  };
}
