import { sequence } from "../../../graph/adjacency.ts";
import type { SymmetricInstance } from "./symmetric-instance.ts";

type Nodes = Pick<SymmetricInstance, "size" | "cost" | "eachFixed">;

/** Paths that grow edge by edge into a cycle. It starts with the graph's fixed edges. */
export class Fragments {
  /** How many paths there are, counting lone nodes. */
  count: number;
  /** For an end of a path, its other end; -1 for a node inside one. */
  readonly farEnd: Int32Array;
  /** A node's neighbours, combined by exclusive or: one of them gives the other. */
  private readonly links: Int32Array;
  private readonly graph: Nodes;

  constructor(graph: Nodes) {
    this.graph = graph;
    this.count = graph.size;
    this.farEnd = sequence(graph.size);
    this.links = new Int32Array(graph.size);
    graph.eachFixed((a, b) => this.join(a, b));
  }

  /** Adds the edge if it joins the ends of two paths. */
  join(a: number, b: number): boolean {
    const { farEnd, links } = this;
    const farA = farEnd[a];
    const farB = farEnd[b];
    if (farA < 0 || farB < 0 || farA === b) return false;
    farEnd[a] = -1;
    farEnd[b] = -1;
    farEnd[farA] = farB;
    farEnd[farB] = farA;
    links[a] ^= b;
    links[b] ^= a;
    this.count--;
    return true;
  }

  /** Chains the paths in the order in which `order` meets them, each entered at its nearer end. */
  close(order: Int32Array): Int32Array {
    const { farEnd, links, graph } = this;
    const cycle = new Int32Array(graph.size);
    let filled = 0;
    for (const end of order) {
      const far = farEnd[end];
      if (far < 0) continue;
      farEnd[end] = -1;
      farEnd[far] = -1;
      const turned = filled > 0 && graph.cost(cycle[filled - 1], far) < graph.cost(cycle[filled - 1], end);
      const last = turned ? end : far;
      for (let node = turned ? far : end, previous = 0; ; ) {
        cycle[filled++] = node;
        if (node === last) break;
        const next = links[node] ^ previous;
        previous = node;
        node = next;
      }
    }
    return cycle;
  }
}
