import { EdgeCollector } from "../edge-collector.ts";
import { IdTable } from "../ids.ts";
import { isJsonObject } from "../json-text.ts";
import { nodeLimit, quote, type ReadContext, type Reading } from "../reading.ts";
import { type Fields, ListReader, optional } from "./values.ts";

/** `key` is "edges", or "links" as d3 and older networkx write it. */
export function readJsonGraph(fields: Fields, key: string, context: ReadContext): Reading {
  const list = new ListReader(fields, key, context.limits, "edges");
  const ids = new IdTable(context.limits, nodeLimit(context));
  const listedWeights: number[] = [];
  let numbered = false;
  if (fields.nodes !== undefined) {
    const nodes = new ListReader(fields, "nodes", context.limits, nodeLimit(context));
    nodes.each((node) => {
      nodes.addId(ids, node);
      numbered ||= isJsonObject(node) && optional.id(node) === undefined;
      if (context.weights === "nodes")
        listedWeights.push(isJsonObject(node) ? nodes.amount(optional.weight(node), "weight") : 1);
    });
  }

  const listed = ids.count;
  const edges = new EdgeCollector(context);
  const weigh = (weight: unknown): number =>
    weight === undefined || context.weights !== "edges" ? 1 : list.number(weight, "weight");
  list.each((edge) => {
    if (Array.isArray(edge) && (edge.length === 2 || edge.length === 3)) {
      const weight = edge.length === 3 ? list.number(edge[2], 2) : 1;
      edges.add(ids.intern(list.id(edge[0], 0)), ids.intern(list.id(edge[1], 1)), weight);
    } else if (isJsonObject(edge)) {
      const source = ids.intern(list.id(edge.source, "source"));
      edges.add(source, ids.intern(list.id(edge.target, "target")), weigh(optional.weight(edge)));
    } else
      throw list.fault(
        "invalid-value",
        'an edge is [u, v], [u, v, weight] or {"source", "target",  "weight"}.',
      );
    // Nodes without ids would stand apart from the edges that were meant to name them.
    if (numbered && ids.count > listed) {
      throw list.fault(
        "unknown-id",
        `there is no node ${quote(ids.at(listed))}. Nodes without "id" are numbered from 0.`,
      );
    }
  });

  let nodeWeights: Float64Array | null = null;
  if (listedWeights.some((weight) => weight !== 1)) {
    nodeWeights = new Float64Array(ids.count).fill(1);
    nodeWeights.set(listedWeights);
  }
  return { data: edges.finish(ids.count, nodeWeights), ids };
}
