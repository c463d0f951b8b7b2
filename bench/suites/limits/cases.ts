import { baseOf, problemNamed } from "../../../shared/problems/index.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { Random } from "../../../shared/support/random.ts";
import { GRAPH_FILES, orlibFile, tsplibFile } from "../../support/files.ts";
import type { Query } from "../../support/http.ts";
import { columnRequest, GRAPHS, POINTS, randomSets, roadMatrix, times } from "../../support/shapes.ts";

export interface Case {
  name: string;
  path: string;
  /** At that share of the limits. */
  body(share: number): string | object;
  query?: Query;
  learned?: boolean;
  /** Made smaller until it is taken, since its limit is not one of size. */
  shrinks?: boolean;
}

const { nodes, cities, matrixSize, nonZeros, bodyBytes, learnedNodes, masterSize } = WORKER_LIMITS;
const part = (limit: number, share: number) => Math.round(limit * share);
const solving = (problem: string, name: string, body: Case["body"]): Case => ({
  name: `${problem}, ${name}`,
  path: `/solve/${problem}`,
  body,
});

const graph = (shape: keyof typeof GRAPHS, share: number) => GRAPHS[shape](part(nodes, share));
const dimacs = (shape: keyof typeof GRAPHS) => (share: number) => GRAPH_FILES.dimacs(graph(shape, share));
const tsplib = (shape: keyof typeof POINTS) => (share: number) =>
  tsplibFile(POINTS[shape](part(cities, share)));
const sets = (share: number) => randomSets(part(nodes, share), part(nodes, share), nonZeros / nodes);
const matrix = (share: number) => roadMatrix(part(matrixSize, Math.sqrt(share)));

const terms = (shape: keyof typeof GRAPHS, share: number) =>
  graph(shape, share).edges.map((edge, at) => [...edge, (at % 9) - 4 || 5]);

function chords(share: number): number[][] {
  const size = part(cities, share);
  return times(10 * size, (at) => [at % size, (at + 1 + Math.floor(at / size) ** 2) % size, 1 + (at % 97)]);
}

/** The largest body, with as many empty objects in an ignored attribute as the service takes. */
function heavyJson(share: number): string {
  const objects = "{},".repeat(part(bodyBytes / 4, share));
  return `{"edges": [], "graph": [${objects}0]}`.padEnd(share < 0.02 ? bodyBytes / 10 : bodyBytes);
}

function withCoefficients(share: number): object {
  const request = columnRequest(part((masterSize - nodes) / 2, share), part(nodes, share), 9);
  const candidates = request.candidates.map((column, at) => ({
    ...column,
    id: `route ${at}`,
    coefs: column.rows.map((row) => 1 + (row % 4) / 2),
  }));
  return { ...request, candidates, advise: true };
}

/** The network's cases come first: wasm memory never shrinks, so every later figure includes what they grew. */
export const CASES: Case[] = [
  ...[
    solving("mvc", "learned, random", dimacs("random")),
    solving("maxcut", "learned, random", dimacs("random")),
    solving("maxcut", "learned, weighted", (share) => ({
      edges: graph("random", share).edges.map((edge, at) => [...edge, 1 + (at % 9)]),
    })),
    solving("mvc", "learned, star", dimacs("star")),
    solving("tsp", "learned, uniform", tsplib("uniform")),
    solving("setcover", "learned", (share) => ({ sets: sets(share) })),
  ].map((each) => ({ ...each, learned: true, shrinks: true })),
  {
    name: "columns, the most that the network takes",
    path: "/select-columns",
    body(share) {
      // Rows, master columns and candidates, all improving, add up to the limit.
      const request = columnRequest(part(learnedNodes / 10, share), part(0.8 * learnedNodes, share), 40);
      return { ...request, duals: request.duals.map((dual) => dual + 5) };
    },
  },
  ...(["random", "star", "clique"] as const).flatMap((shape) =>
    ["mvc", "maxcut"].map((problem) => solving(problem, `${shape}, DIMACS`, dimacs(shape))),
  ),
  solving("mvc", "power-law, CSV with names", (share) => GRAPH_FILES.csv(graph("power-law", share))),
  solving("maxcut", "grid, JSON", (share) => ({ edges: graph("grid", share).edges })),
  ...(["uniform", "collinear", "equal"] as const).map((shape) =>
    solving("tsp", `${shape}, TSPLIB`, tsplib(shape)),
  ),
  solving("tsp", "latitude and longitude, JSON", (share) => ({
    points: POINTS.clustered(part(cities, share)).map(([x, y], at) => ({
      id: `stop ${at}`,
      lat: x / 3e4,
      lon: y / 3e4,
    })),
  })),
  solving("tsp", "asymmetric matrix, all digits", (share) => ({ matrix: matrix(share) })),
  solving("tsp", "edges, JSON", (share) => ({ edges: chords(share), directed: false })),
  solving("tsp", "one-way edges, JSON", (share) => ({ edges: chords(share), directed: true })),
  ...["rounds", "depots"].map((family) =>
    solving("vrp", family, (share) =>
      baseOf(problemNamed("vrp")).generators[family](new Random(1), part(WORKER_LIMITS.stops, share)),
    ),
  ),
  solving("clique", "random, DIMACS", dimacs("random")),
  solving("domset", "power-law, DIMACS", (share) => dimacs("power-law")(0.9 * share)),
  // The graph has five edges a node, and each node is a variable.
  solving("qubo", "binary, JSON", (share) => ({
    quadratic: terms("random", (share * WORKER_LIMITS.terms) / (6 * nodes)),
  })),
  solving("maxcut", "with a hub, the most that gets a flow", (share) => ({
    edges: [
      ...terms("random", 0.58 * share),
      ...times(part(0.58 * nodes, share), (node) => [node, "hub", (node % 7) - 3]),
    ],
  })),
  solving("tsp", "all stops of a road grid", (share) => ({
    edges: terms("grid", 0.1 * share).map(([u, v, cost]) => [u, v, 6 + cost]),
    stops: "all",
  })),
  solving("setcover", "JSON", (share) => ({ sets: sets(share) })),
  solving("setcover", "OR-Library", (share) => orlibFile(sets(share), part(nodes, share))),
  {
    name: "columns, long",
    path: "/select-columns",
    body: (share) => columnRequest(part(nodes / 20, share), part(nonZeros / 50, share), 49),
  },
  { name: "columns, many, with ids and coefficients", path: "/select-columns", body: withCoefficients },
  solving("mvc", "edge list with long names", (share) =>
    GRAPH_FILES.edgelist(graph("random", share)).replaceAll("n", "a-longer-name"),
  ),
  solving("mvc", "edge list with Greek names", (share) =>
    GRAPH_FILES.edgelist(graph("random", share)).replaceAll("n", "\u03b1\u03b2\u03b3"),
  ),
  { ...solving("mvc", "the heaviest JSON that is taken", heavyJson), shrinks: true },
];
