import type { PolicyProblemName } from "../../../shared/problems/index.ts";
import type { SolveOptions } from "../../../shared/solve/schemas.ts";
import { GRAPH_FILES, orlibFile, tsplibFile } from "../../support/files.ts";
import { columnRequest, GRAPHS, POINTS, randomSets, roadMatrix, times } from "../../support/shapes.ts";

/** Small, usual and ten times that. */
export const SIZES = [100, 1000, 10_000];

export interface Case {
  name: string;
  task: PolicyProblemName | "columns";
  /** An object is sent as JSON, with the options in it. */
  body(size: number): string | object;
}

const graph = (shape: keyof typeof GRAPHS) => (size: number) => ({ edges: GRAPHS[shape](size).edges });
const points = (shape: keyof typeof POINTS) => (size: number) => ({ points: POINTS[shape](size) });
const sets = (size: number) => randomSets(size, size / 2, 8);
/** As many entries as the graphs have edges, roughly. */
const matrix = (missingShare: number) => (size: number) => ({
  matrix: roadMatrix(Math.round(Math.sqrt(9 * size)), missingShare),
});

function solving(
  task: PolicyProblemName,
  name: string,
  body: (size: number) => object,
  options: SolveOptions = {},
): Case {
  return {
    name: `${task}, ${name}`,
    task,
    body: (size) => ({ ...body(size), budgetMs: size / 40, ...options }),
  };
}

export const VARIANTS: Case[] = [
  solving("mvc", "grid", graph("grid")),
  solving("mvc", "dense", graph("dense")),
  solving("mvc", "disconnected", graph("disconnected")),
  solving("mvc", "weighted power-law", (size) => ({
    ...graph("power-law")(size),
    nodes: times(size, (id) => ({ id, weight: 1 + ((id * 37) % 200) })),
  })),
  solving("maxcut", "power-law", graph("power-law")),
  solving("maxcut", "disconnected", graph("disconnected")),
  solving("maxcut", "signed grid", (size) => ({
    edges: GRAPHS.grid(size).edges.map((edge, at) => [...edge, Math.round(100 * Math.sin(at * at))]),
  })),
  solving("tsp", "grid", points("grid")),
  solving("tsp", "clustered open path", points("clustered"), { roundTrip: false, start: 0, end: 1 }),
  solving("tsp", "latitude and longitude", (size) => ({
    points: POINTS.uniform(size).map(([x, y]) => ({ lat: x / 2e4, lon: y / 1e4 })),
  })),
  solving("tsp", "asymmetric", matrix(0)),
  solving("tsp", "forbidden arcs", matrix(0.5)),
  solving("setcover", "weighted", (size) => ({ sets: sets(size) })),
  solving("setcover", "unit costs", (size) => ({ sets: sets(size).map(({ elements }) => elements) })),
  solving("mvc", "power-law, learned", graph("power-law"), { method: "learned" }),
  solving("maxcut", "grid, learned", graph("grid"), { method: "learned" }),
  solving("tsp", "clustered, learned", points("clustered"), { method: "learned" }),
  solving("setcover", "weighted, learned", (size) => ({ sets: sets(size) }), { method: "learned" }),
  { name: "columns", task: "columns", body: (size) => columnRequest(size / 5, size, 10) },
  {
    name: "columns, with advice",
    task: "columns",
    body: (size) => ({ ...columnRequest(size / 5, size, 10), advise: true }),
  },
];

/** Sent with a budget of 0, so that reading stands out. */
export const FILES: Case[] = [
  ...Object.entries(GRAPH_FILES).map(
    ([format, write]): Case => ({ name: format, task: "maxcut", body: (size) => write(GRAPHS.random(size)) }),
  ),
  { name: "tsplib", task: "tsp", body: (size) => tsplibFile(POINTS.uniform(size)) },
  { name: "orlib", task: "setcover", body: (size) => orlibFile(sets(size), size / 2) },
];
