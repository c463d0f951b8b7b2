/** The instances of shapes.ts as the text of each format. */
import { type CostedSet, type Graph, times } from "./shapes.ts";

const lines = (...parts: (string | string[])[]) => `${parts.flat().join("\n")}\n`;
const fromOne = ({ edges }: Graph) => edges.map(([u, v]) => `${u + 1} ${v + 1}`);

export const GRAPH_FILES = {
  dimacs: (graph) =>
    lines(
      `p edge ${graph.nodeCount} ${graph.edges.length}`,
      fromOne(graph).map((edge) => `e ${edge}`),
    ),
  metis({ nodeCount, edges }) {
    const rows = times(nodeCount, (): number[] => []);
    for (const [u, v] of edges) {
      rows[u].push(v + 1);
      rows[v].push(u + 1);
    }
    return lines(
      `${nodeCount} ${edges.length}`,
      rows.map((row) => row.join(" ")),
    );
  },
  mtx: (graph) =>
    lines(
      "%%MatrixMarket matrix coordinate pattern general",
      `${graph.nodeCount} ${graph.nodeCount} ${graph.edges.length}`,
      fromOne(graph),
    ),
  gset: (graph) =>
    lines(
      `${graph.nodeCount} ${graph.edges.length}`,
      fromOne(graph).map((edge) => `${edge} 1`),
    ),
  edgelist: ({ edges }) => lines(edges.map(([u, v]) => `n${u} n${v}`)),
  csv: ({ edges }) =>
    lines(
      "source,target",
      edges.map(([u, v]) => `n${u},n${v}`),
    ),
} satisfies Record<string, (graph: Graph) => string>;

export function tsplibFile(points: number[][]): string {
  const cities = points.map((point, at) => `${at + 1} ${point.join(" ")}`);
  return lines(
    "TYPE: TSP",
    `DIMENSION: ${points.length}`,
    "EDGE_WEIGHT_TYPE: EUC_2D",
    "NODE_COORD_SECTION",
    cities,
  );
}

export function orlibFile(sets: CostedSet[], elementCount: number): string {
  const holders = times(elementCount, (): number[] => []);
  sets.forEach(({ elements }, set) => {
    for (const element of elements) holders[element].push(set + 1);
  });
  const costs = sets.map(({ cost }) => cost).join(" ");
  return lines(
    `${elementCount} ${sets.length}`,
    costs,
    holders.map((row) => `${row.length}\n${row.join(" ")}`),
  );
}
