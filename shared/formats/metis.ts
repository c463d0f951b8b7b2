import { enforceLimit } from "../support/limits.ts";
import { EdgeCollector } from "./edge-collector.ts";
import { numberedIds } from "./ids.ts";
import { mergeMirrors } from "./mirrors.ts";
import { NumberList } from "./number-list.ts";
import { nodeLimit, quote, type ReadContext, type Reading } from "./reading.ts";
import { Tokenizer } from "./tokenizer.ts";

const COMMENTS = "%#";

/** "nodes edges [fmt [ncon]]", then line i lists the neighbours of node i. */
export function readMetis(text: string, context: ReadContext): Reading {
  const tokens = new Tokenizer(text);
  tokens.seek(COMMENTS);
  const nodeCount = tokens.count("the number of nodes");
  const claimed = tokens.count("the number of edges");
  const { hasSizes, weightsPerNode, hasEdgeWeights } = readLayout(tokens, context);

  const edges = new EdgeCollector(context, 2);
  const nodeWeights = new NumberList(Float64Array);
  let loops = 0;
  let node = 0;
  for (; node < nodeCount && !tokens.atEnd; tokens.nextLine()) {
    if (tokens.peek() !== 0 && !tokens.hasMore(COMMENTS)) continue;
    if (hasSizes) tokens.number("a node size");
    for (let weight = 0; weight < weightsPerNode; weight++) {
      const value = tokens.amount("a node weight");
      if (weight === 0) nodeWeights.push(value);
    }
    while (tokens.hasMore(COMMENTS)) {
      if (edges.count === 2 * claimed) throw tokens.miscount("edges", claimed, claimed + 1);
      const neighbour = tokens.index("a neighbour", nodeCount);
      if (neighbour === node) loops++;
      edges.add(node, neighbour, hasEdgeWeights ? tokens.number("an edge weight") : 1);
    }
    node++;
    if (weightsPerNode > 0) enforceLimit(context.limits, nodeLimit(context), node);
  }
  if (tokens.seek(COMMENTS)) throw tokens.miscount("node lines (blank ones count)", nodeCount, nodeCount + 1);
  // Editors trim the blank lines of isolated nodes at the end, so the edge count has the last word.
  const complete = edges.count === 2 * claimed || edges.count + loops === 2 * claimed;
  if (node < nodeCount && (!complete || hasSizes || weightsPerNode > 0)) {
    throw tokens.miscount("node lines", nodeCount, node);
  }
  if (!complete) throw tokens.miscount("neighbours (two an edge)", 2 * claimed, edges.count);
  enforceLimit(context.limits, nodeLimit(context), nodeCount);

  const ids = numberedIds(nodeCount, 1);
  const entries = edges.finish(nodeCount, weightsPerNode > 0 ? nodeWeights.finish() : null);
  const { data, lone } = mergeMirrors(entries, ids, context);
  if (lone > 0) {
    throw tokens.fault(
      "asymmetric-adjacency",
      `METIS lists each edge at both of its nodes, but ${lone} are listed at one only. Is there a stray blank line? It counts as a node.`,
    );
  }
  return { data, ids };
}

interface Layout {
  hasSizes: boolean;
  weightsPerNode: number;
  hasEdgeWeights: boolean;
}

function readLayout(tokens: Tokenizer, context: ReadContext): Layout {
  const fmt = tokens.hasMore(COMMENTS) ? tokens.word() : "0";
  if (!/^[01]{1,3}$/.test(fmt)) {
    throw tokens.fault(
      "invalid-value",
      `expected a fmt field of up to three 0s and 1s, but found ${quote(fmt)}.`,
    );
  }
  const [hasSizes, hasNodeWeights, hasEdgeWeights] = [...fmt.padStart(3, "0")].map((digit) => digit === "1");
  const ncon = tokens.hasMore(COMMENTS) ? tokens.count("the number of weights a node") : 1;
  const weightsPerNode = hasNodeWeights ? Math.max(1, ncon) : 0;
  if (weightsPerNode > 1 && context.weights === "nodes") {
    throw tokens.fault("unsupported-feature", `each node has ${ncon} weights (ncon), and a cover needs one.`);
  }
  tokens.endLine(COMMENTS);
  return { hasSizes, weightsPerNode, hasEdgeWeights };
}
