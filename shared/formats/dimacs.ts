import { enforceLimit } from "../support/limits.ts";
import { unclearDirection } from "./direction.ts";
import { EdgeCollector } from "./edge-collector.ts";
import { numberedIds } from "./ids.ts";
import { mergeMirrors } from "./mirrors.ts";
import { nodeLimit, quote, type ReadContext, type Reading } from "./reading.ts";
import { isLetter, Tokenizer } from "./tokenizer.ts";

const COMMENTS = "cC#%";
/** Files with these headers look like graphs, but their lines are clauses or hyperedges. */
const NOT_GRAPHS = ["cnf", "wcnf", "hs"];

export function namesDimacs(text: string): boolean {
  const tokens = new Tokenizer(text);
  return tokens.seek(COMMENTS) && /^p\s+[a-z]\S*\s+\d+\s+\d+/i.test(tokens.restOfLine());
}

/** DIMACS graphs, and PACE's, whose edge lines have no letter. */
export function readDimacs(text: string, context: ReadContext): Reading {
  const tokens = new Tokenizer(text);
  tokens.seek(COMMENTS);
  if (tokens.word().toLowerCase() !== "p") {
    throw tokens.fault("missing-header", 'a DIMACS file starts with "p edge <nodes> <edges>".');
  }
  const kind = tokens.word().toLowerCase();
  if (NOT_GRAPHS.includes(kind)) throw tokens.fault("unsupported-feature", `"p ${kind}" is not a graph.`);
  const nodeCount = tokens.count("the number of nodes");
  const claimed = tokens.count("the number of edges");
  enforceLimit(context.limits, nodeLimit(context), nodeCount);
  tokens.endLine(COMMENTS);

  const edges = new EdgeCollector(context, 2);
  let nodeWeights: Float64Array | null = null;
  let hasArcs = false;
  while (tokens.seek(COMMENTS)) {
    const tag = isLetter(tokens.peek()) ? tokens.word() : "e";
    const letter = tag.length === 1 ? String.fromCharCode(tag.charCodeAt(0) | 32) : "";
    // Some published complements of the clique graphs start their edge lines with "p".
    if (letter === "e" || letter === "a" || letter === "p") {
      hasArcs ||= letter === "a";
      const source = tokens.index("a node", nodeCount);
      const target = tokens.index("a node", nodeCount);
      edges.add(source, target, tokens.hasMore(COMMENTS) ? tokens.number("an edge weight") : 1);
    } else if (letter === "n" || letter === "v") {
      nodeWeights ??= new Float64Array(nodeCount).fill(1);
      nodeWeights[tokens.index("a node", nodeCount)] = tokens.amount("a node weight");
    } else {
      throw tokens.fault("unexpected-text", `expected a line of type e, a, n or c, but found ${quote(tag)}.`);
    }
    tokens.endLine(COMMENTS);
  }

  const ids = numberedIds(nodeCount, 1);
  const listed = edges.count;
  const directed = context.directed ?? (hasArcs || undefined);
  const { data, mirrored, lone, unequal } = mergeMirrors(edges.finish(nodeCount, nodeWeights), ids, {
    ...context,
    directed,
  });
  const countsBothWays = mirrored === 0 && (claimed === 2 * listed || claimed === listed + lone);
  const listsBothWays = lone === 0 && claimed === listed - mirrored;
  if (claimed !== listed && !countsBothWays && !listsBothWays)
    throw tokens.miscount("edges", claimed, listed);
  if (context.shape === "tour" && directed === undefined && unequal >= 0 && lone > 0)
    throw unclearDirection(data, ids, unequal);
  return { data, ids };
}
