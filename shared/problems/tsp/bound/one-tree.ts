/**
 * 1-trees: Held and Karp, "The Traveling-Salesman Problem and Minimum Spanning Trees", 1970. Ours are built
 * by Boruvka's method, which needs no sorted list of all edges.
 */
import { sequence } from "../../../graph/adjacency.ts";
import { Shortlist } from "../../../graph/costs.ts";
import type { Work } from "../../../support/work.ts";
import { EdgeList } from "../graph/edge-list.ts";
import { FIXED, type SymmetricInstance } from "../graph/symmetric-instance.ts";
import { Exits } from "./boruvka-exits.ts";

const ROUNDING = 1e-12;
const EDGE_NS = 7;
const NODE_NS = 20;

/** The node that a 1-tree leaves out of its spanning tree and joins by its two cheapest edges. */
export function specialNodeOf(graph: SymmetricInstance): number {
  return Math.max(0, graph.dummy);
}

/**
 * Minimum 1-trees under penalties, by Boruvka's method. Every tour is a 1-tree, so the cheapest one over
 * all edges bounds them all.
 */
export class OneTree {
  /** The last tree. It has fewer edges than the graph has nodes if the edges did not connect them. */
  readonly edges: EdgeList;
  /** Each node's degree in it, less 2: the subgradient of its value. */
  readonly excess: Int32Array;
  private readonly graph: SymmetricInstance;
  private readonly special: number;
  private readonly roots: Int32Array;
  /** Each part's cheapest way out so far: its key, and its slot among the live edges or its own node. */
  private readonly bestKeys: Float64Array;
  private readonly bestEdges: Int32Array;
  private readonly specialEdges = new Shortlist(2);
  /** The edges that still join two parts: their parts, their place in the list and their cost with penalties. */
  private live = new Int32Array(0);
  private keys = new Float64Array(0);

  constructor(graph: SymmetricInstance) {
    this.graph = graph;
    this.special = specialNodeOf(graph);
    this.edges = new EdgeList(graph.size);
    this.excess = new Int32Array(graph.size);
    this.roots = new Int32Array(graph.size);
    this.bestKeys = new Float64Array(graph.size);
    this.bestEdges = new Int32Array(graph.size);
  }

  get isTour(): boolean {
    return this.excess.every((excess) => excess === 0);
  }

  /** The cheapest 1-tree of the listed edges. Its value guides the ascent, but bounds nothing. */
  among(list: EdgeList, penalties: Float64Array, work: Work): number {
    const parts = this.reset();
    let visits = list.count;
    for (let liveCount = this.admit(list, penalties), partCount = parts.length; liveCount > 0; ) {
      this.joinListed(list, parts, partCount);
      partCount = this.keepRoots(parts, partCount);
      visits += liveCount;
      liveCount = this.keepCrossing(liveCount);
    }
    for (const edge of this.specialEdges.items.subarray(0, this.specialEdges.length)) this.pick(list, edge);
    work.spend(visits * EDGE_NS + parts.length * NODE_NS);
    return this.value(penalties);
  }

  /** The cheapest 1-tree of all edges: a bound on every tour. null if `work` ran out first. */
  overAll(penalties: Float64Array, work: Work): number | null {
    const { graph, special, specialEdges, edges } = this;
    const groups = this.reset();
    const exits = new Exits(graph, penalties, special);
    graph.finder({ penalties, groups }, work)(special, specialEdges);
    for (let before = -1; edges.count > before && edges.count < graph.size - 2; ) {
      before = edges.count;
      if (!exits.find(groups, this.bestKeys, this.bestEdges, work)) return null;
      this.joinExits(exits);
      this.relabel(groups);
    }
    for (const node of specialEdges.items.subarray(0, specialEdges.length))
      this.add(special, node, graph.cost(special, node));
    return edges.count < graph.size ? Infinity : this.value(penalties);
  }

  /** Makes every edge live but those of the special node, and returns how many there are. */
  private admit({ count, ends, costs }: EdgeList, penalties: Float64Array): number {
    if (this.keys.length < count) {
      this.live = new Int32Array(3 * count);
      this.keys = new Float64Array(count);
    }
    const { special, specialEdges } = this;
    let liveCount = 0;
    for (let edge = 0; edge < count; edge++) {
      const a = ends[2 * edge];
      const b = ends[2 * edge + 1];
      const key = costs[edge] + penalties[a] + penalties[b];
      if (key === Infinity) continue;
      if (a === special || b === special) specialEdges.offer(edge, key);
      else this.keep(liveCount++, a, b, edge, key);
    }
    return liveCount;
  }

  /** Joins each part to another by its cheapest live edge. */
  private joinListed(list: EdgeList, parts: Int32Array, partCount: number): void {
    const { live, bestKeys, bestEdges } = this;
    for (let slot = 0; slot < partCount; slot++) {
      const part = parts[slot];
      if (bestKeys[part] === Infinity) continue;
      bestKeys[part] = Infinity;
      const entry = 3 * bestEdges[part];
      if (this.unite(live[entry], live[entry + 1])) this.pick(list, live[entry + 2]);
    }
  }

  /** Also points each of the others straight at its root. */
  private keepRoots(parts: Int32Array, partCount: number): number {
    let kept = 0;
    for (let slot = 0; slot < partCount; slot++) {
      if (this.rootOf(parts[slot]) === parts[slot]) parts[kept++] = parts[slot];
    }
    return kept;
  }

  private keepCrossing(liveCount: number): number {
    const { live, keys, roots } = this;
    let kept = 0;
    for (let slot = 0; slot < liveCount; slot++) {
      const a = roots[live[3 * slot]];
      const b = roots[live[3 * slot + 1]];
      if (a !== b) this.keep(kept++, a, b, live[3 * slot + 2], keys[slot]);
    }
    return kept;
  }

  private joinExits({ targets }: Exits): void {
    const { graph, bestKeys, bestEdges } = this;
    for (let part = 0; part < graph.size; part++) {
      if (bestKeys[part] === Infinity) continue;
      bestKeys[part] = Infinity;
      const node = bestEdges[part];
      if (this.unite(node, targets[node])) this.add(node, targets[node], graph.cost(node, targets[node]));
    }
  }

  private relabel(groups: Int32Array): void {
    for (let node = 0; node < groups.length; node++) groups[node] = this.rootOf(node);
  }

  /** Makes each node a part of its own, and lists the parts. */
  private reset(): Int32Array {
    const parts = sequence(this.graph.size);
    this.roots.set(parts);
    this.bestKeys.fill(Infinity);
    this.excess.fill(-2);
    this.specialEdges.clear();
    this.edges.count = 0;
    return parts;
  }

  private keep(slot: number, a: number, b: number, edge: number, key: number): void {
    const { live, bestKeys, bestEdges } = this;
    live[3 * slot] = a;
    live[3 * slot + 1] = b;
    live[3 * slot + 2] = edge;
    this.keys[slot] = key;
    if (key < bestKeys[a]) {
      bestKeys[a] = key;
      bestEdges[a] = slot;
    }
    if (key < bestKeys[b]) {
      bestKeys[b] = key;
      bestEdges[b] = slot;
    }
  }

  private pick({ ends, costs }: EdgeList, edge: number): void {
    this.add(ends[2 * edge], ends[2 * edge + 1], costs[edge]);
  }

  private add(a: number, b: number, cost: number): void {
    this.edges.add(a, b, cost);
    this.excess[a]++;
    this.excess[b]++;
  }

  /** Rounded down by more than the sum's error can be. */
  private value(penalties: Float64Array): number {
    const { count, costs } = this.edges;
    let value = 0;
    let magnitude = 0;
    for (let edge = 0; edge < count; edge++) {
      if (costs[edge] === FIXED) continue;
      value += costs[edge];
      magnitude += Math.abs(costs[edge]);
    }
    for (let node = 0; node < penalties.length; node++) {
      value += penalties[node] * this.excess[node];
      magnitude += Math.abs(penalties[node]) * (this.excess[node] + 4);
    }
    return value - ROUNDING * magnitude;
  }

  /** Also points the node straight at its root. */
  private rootOf(node: number): number {
    const { roots } = this;
    let root = roots[node];
    while (roots[root] !== root) {
      roots[root] = roots[roots[root]];
      root = roots[root];
    }
    roots[node] = root;
    return root;
  }

  private unite(a: number, b: number): boolean {
    const first = this.rootOf(a);
    const second = this.rootOf(b);
    this.roots[first] = second;
    return first !== second;
  }
}
