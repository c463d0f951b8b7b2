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
  // A long search, in which a last bit that the two V8s round differently would show.
  [
    "/solve/tsp?budgetMs=25&roundTrip=false&start=0&end=1",
    JSON.stringify({ points: POINTS.clustered(1000) }),
  ],
  ["/select-columns", JSON.stringify({ ...columnRequest(60, 300, 5), advise: true })],
];
