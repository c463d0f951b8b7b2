import type { EdgeData } from "../../graph/instance-data.ts";
import type { Ids } from "../ids.ts";
import { firstOf, isJsonObject } from "../json-text.ts";
import { doubt, invalid, nodeLimit, type ReadContext, type Reading } from "../reading.ts";
import { readEdges } from "../table/edges.ts";
import { readNodes } from "../table/nodes.ts";
import { type Fields, FORMS, jsonTable, listAt } from "./values.ts";

const NEARBY_EDGES = 50;

/** `key` is "edges", or "links" as d3 and older networkx write it. */
export function readJsonGraph(json: Fields, key: string, context: ReadContext): Reading {
  const list = listAt(json, key, context.limits, "edges");
  const table = jsonTable(list, key, FORMS.edges, context);
  // Edges that give numbers mean the nodes' positions, unless those have ids.
  const guess = table.header
    .fitting("source", { names: ["source", "from"] })
    .some((column) => typeof table.sample[0]?.[column] === "string");
  const crs = isJsonObject(json.graph) ? json.graph.crs : undefined;
  const listed = json.nodes === undefined ? null : listAt(json, "nodes", context.limits, nodeLimit(context));
  const nodes = listed && readNodes(jsonTable(listed, "nodes", FORMS.nodes, context), { guess, crs });
  const reading = readEdges(table, nodes);
  if (key === "links" && linksByPosition(reading.ids, listed?.length ?? 0)) {
    const detail =
      '"links" seem to give positions in "nodes", as early d3 and networkx did. Set fields.id to "none" if so.';
    throw invalid("unknown-id", detail, { pointer: "/links/0" });
  }
  if (
    Array.isArray(firstOf(list)) &&
    !table.header.isAsked("weight") &&
    holdsKeys(reading.data, json.multigraph === true)
  ) {
    const detail = `the third values look like the keys of networkx's [u, v, key], and not like weights. Set fields.weight to "none"`;
    doubt(context, "edge-keys", detail, { pointer: `/${key}/0/2` });
  }
  return reading;
}

/** Whether the listed nodes have ids that are no positions, and the edges brought in only positions. */
function linksByPosition(ids: Ids, listed: number): boolean {
  for (let node = 0; node < ids.count; node++) {
    const id = ids.at(node);
    const isPosition = typeof id === "number" && id < listed;
    if (isPosition !== node >= listed) return false;
  }
  return ids.count > listed;
}

/** A multigraph numbers the edges of each pair from 0, and lists them close together. */
function holdsKeys({ sources, targets, weights }: EdgeData, isMultigraph: boolean): boolean {
  const isNext = (key: number, edge: number, keys: Float64Array): boolean => {
    for (let other = edge - 1; key > 0 && other >= Math.max(0, edge - NEARBY_EDGES); other--)
      if (sources[other] === sources[edge] && targets[other] === targets[edge])
        return keys[other] === key - 1;
    return key === 0;
  };
  return weights?.every(isNext) ? isMultigraph || weights.includes(1) : false;
}
