import type { EdgeData } from "../graph/instance-data.ts";
import { enforceLimit } from "../support/limits.ts";
import { EdgeCollector } from "./edge-collector.ts";
import { numberedIds } from "./ids.ts";
import { nodeLimit, type ReadContext, type Reading } from "./reading.ts";
import { Tokenizer } from "./tokenizer.ts";

const COMMENTS = "#%";

/** "nodes edges", then one "u v weight" a line, as rudy writes them. The weights may be left out. */
export function readGset(text: string, context: ReadContext): Reading & { data: EdgeData } {
  const tokens = new Tokenizer(text);
  tokens.seek(COMMENTS);
  const nodeCount = tokens.count("the number of nodes");
  const claimed = tokens.count("the number of edges");
  tokens.endLine(COMMENTS);

  const edges = new EdgeCollector(context);
  let weighted = false;
  while (tokens.seek(COMMENTS)) {
    if (edges.count === claimed) throw tokens.miscount("edges", claimed, claimed + 1);
    const source = tokens.index("a node", nodeCount);
    const target = tokens.index("a node", nodeCount);
    if (edges.count === 0) weighted = tokens.hasMore(COMMENTS);
    edges.add(source, target, weighted ? tokens.number("an edge weight") : 1);
    tokens.endLine(COMMENTS);
  }
  if (edges.count < claimed) throw tokens.miscount("edges", claimed, edges.count);
  // Only now is the first line known to be a header, and not an edge between two large ids.
  enforceLimit(context.limits, nodeLimit(context), nodeCount);
  return { data: edges.finish(nodeCount), ids: numberedIds(nodeCount, 1) };
}
