import { GRAPH_FILES } from "../../bench/support/files.ts";
import { columnRequest, GRAPHS, POINTS, randomSets } from "../../bench/support/shapes.ts";

const INSTANCES = {
  mvc: GRAPH_FILES.dimacs(GRAPHS.random(100)),
  maxcut: JSON.stringify({ edges: GRAPHS["power-law"](100).edges }),
  tsp: JSON.stringify({ points: POINTS.clustered(60) }),
  setcover: JSON.stringify({ sets: randomSets(80, 60, 5) }),
};

/** Paths and bodies whose answers must not depend on the runtime. */
export const REQUESTS = [
  ...Object.entries(INSTANCES).flatMap(([problem, body]) =>
    ["learned", "best", "classical"].map((method) => [
      `/solve/${problem}?method=${method}&budgetMs=40`,
      body,
    ]),
  ),
  ["/select-columns", JSON.stringify({ ...columnRequest(60, 300, 5), advise: true })],
];
