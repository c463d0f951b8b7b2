import type { EdgeData } from "../../graph/instance-data.ts";
import { EdgeCollector } from "../edge-collector.ts";
import { type Id, IdTable } from "../ids.ts";
import { NumberList } from "../number-list.ts";
import { nodeLimit, quote, type Reading, textOf } from "../reading.ts";
import { requireKind } from "./kind.ts";
import type { Nodes } from "./nodes.ts";
import { ROLES, TWO_WAY_NAMES } from "./roles.ts";
import { type Cells, isBlank, type Table } from "./table.ts";
import { takeWeight } from "./weights.ts";

/** 1 is one-way, 0 is two-way, and -1 is one-way from target to source, as OpenStreetMap has it. */
const WAYS = new Map<string, number>([
  ..."directed true t yes y 1 1.0 oneway one-way forward".split(" ").map((word) => [word, 1] as const),
  ..."undirected mutual false f no n 0 0.0 twoway two-way both".split(" ").map((word) => [word, 0] as const),
  ..."-1 reverse backward".split(" ").map((word) => [word, -1] as const),
]);

/** An edge a row. `directed` is what the file says of edges that do not say it themselves. */
export function readEdges(
  table: Table,
  nodes: Nodes | null = null,
  directed?: boolean,
): Reading & { data: EdgeData; ids: IdTable } {
  const { context } = table;
  table.subject = "edges";
  // A cut refuses the nodes' weights. Ignoring those must not drop the edges' own.
  if (nodes?.table.header.words.includes("weight")) table.header.heed("weight");
  return table.read(() => {
    if (table.sample.length > 0) requireKind(table, ["edges"]);
    const [source, target] = [table.take("source"), table.take("target")];
    const keys =
      nodes?.keys && nodes.keys.indexOf((table.sample[0]?.[source] as Id) ?? "") >= 0 ? nodes.keys : null;
    const ids = keys ?? nodeIds(table, nodes);
    const listed = ids.count;
    const direction = context.shape === "tour" && context.directed !== false ? takeDirection(table) : -1;
    const weigh = context.weights === "edges" ? takeWeight(table, ROLES.weight, "a weight") : null;
    const reverse = context.shape === "tour" && weigh ? takeReverse(table) : -1;
    const usual = (context.directed ?? directed) ? 1 : 0;
    const edges = new EdgeCollector(context);
    const isStated = direction >= 0 || reverse >= 0 || directed !== undefined;
    const oneWay = context.shape === "tour" && isStated ? new NumberList(Int32Array) : null;
    // pgRouting leaves a direction out by a negative cost.
    const addArc = (from: number, to: number, cost: number): void => {
      if (cost < 0) return;
      edges.add(from, to, cost);
      oneWay?.push(1);
    };
    table.each((cells) => {
      const from = ids.intern(table.id(cells, source, "a source"));
      const to = ids.intern(table.id(cells, target, "a target"));
      // Nodes without ids would stand apart from the edges that were meant to name them.
      if ((keys || nodes?.named === false) && listed > 0 && ids.count > listed) {
        const detail = `there is no node ${quote(ids.at(listed))}.${keys ? "" : ' Nodes without "id" are numbered from 0, unless fields.id names them.'}`;
        throw table.fault("unknown-id", detail);
      }
      const weight = weigh ? weigh(cells) : 1;
      if (reverse >= 0) {
        addArc(from, to, weight);
        if (!isBlank(cells[reverse])) addArc(to, from, table.number(cells, reverse, "a cost"));
        return;
      }
      const way = direction < 0 || isBlank(cells[direction]) ? usual : wayOf(table, cells, direction);
      edges.add(way < 0 ? to : from, way < 0 ? from : to, weight);
      oneWay?.push(way * way);
    });
    return {
      data: edges.finish(ids.count, padded(nodes?.weights, ids.count, 1)),
      ids: keys ? nodeIds(table, nodes) : ids,
      oneWay: oneWay?.finish(),
      items: nodes ? { table: nodes.table } : undefined,
      positions: nodes?.positions && {
        lat: padded(nodes.positions.lat, ids.count, Number.NaN) as Float64Array,
        lon: padded(nodes.positions.lon, ids.count, Number.NaN) as Float64Array,
      },
    };
  });
}

function nodeIds({ context, textual }: Table, nodes: Nodes | null): IdTable {
  if (nodes?.ids instanceof IdTable) return nodes.ids;
  const ids = new IdTable(context.limits, nodeLimit(context), textual);
  for (let node = 0; node < (nodes?.ids.count ?? 0); node++) ids.add(node);
  return ids;
}

/** Edges may bring in nodes that were not listed. */
function padded(
  values: Float64Array | null | undefined,
  length: number,
  filler: number,
): Float64Array | null {
  if (!values || values.length === length) return values ?? null;
  const longer = new Float64Array(length).fill(filler);
  longer.set(values);
  return longer;
}

/** "Type" is a direction in Gephi's files, and a kind of road in others. */
function takeDirection(table: Table): number {
  const { header, sample } = table;
  const isVague = (column: number): boolean =>
    /^(type|direction)$/.test(header.plain[column]) &&
    !sample.some((cells) => /^((un)?directed|mutual|(one|two)-?way|both)$/i.test(textOf(cells[column])));
  const column = table
    .offers("direction", ROLES.direction)
    .find((at) => header.isAsked("direction") || !isVague(at));
  if (column !== undefined) table.taken.set(column, "direction");
  return column ?? -1;
}

function takeReverse(table: Table): number {
  const weight = table.columnOf("weight");
  const name = table.header.plain[weight];
  const names = ["reverse", "rev", "r", "backward", "back", "return"].flatMap((way) => [
    way + name,
    name + way,
  ]);
  return table.take("reverseWeight", { names });
}

function wayOf(table: Table, cells: Cells, column: number): number {
  const way = WAYS.get(textOf(cells[column]).toLowerCase());
  if (way !== undefined) return TWO_WAY_NAMES.includes(table.header.plain[column]) ? 1 - way * way : way;
  const name = table.header.list([column]);
  const detail = `expected yes or no, or directed or undirected, but found ${quote(cells[column])}. Set ignore to ${name} if that field is no direction.`;
  throw table.fault("invalid-value", detail, column);
}
