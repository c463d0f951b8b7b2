import { GRAPH_FILES, tsplibFile } from "../../support/files.ts";
import { columnRequest, GRAPHS, POINTS, randomSets, roadMatrix, times } from "../../support/shapes.ts";

export interface Call {
  path: string;
  body: string;
  status: number;
}

const call = (status: number, path: string, body: string | object): Call => ({
  status,
  path,
  body: typeof body === "string" ? body : JSON.stringify(body),
});

/** One instance of 100 nodes for each problem. */
export const HUNDRED_NODES = {
  mvc: { edges: GRAPHS.random(100).edges },
  maxcut: { edges: GRAPHS.random(100).edges },
  tsp: { points: POINTS.uniform(100) },
  setcover: { sets: randomSets(100, 100, 5) },
};

/** About half are valid. Sizes and seeds differ, so that one request's traces would show in the next. */
export const MIX: Call[] = times(4, (round) => {
  const graph = GRAPHS["power-law"](100 + 10 * round);
  const few = { edges: graph.edges.slice(0, 6 + round) };
  const search = `budgetMs=0.5&seed=${round}`;
  return [
    call(200, `/solve/mvc?${search}`, GRAPH_FILES.dimacs(graph)),
    call(200, `/solve/maxcut?${search}`, GRAPH_FILES.csv(graph)),
    call(200, `/solve/tsp?${search}`, tsplibFile(POINTS.clustered(30 + round))),
    call(200, `/solve/tsp?${search}&roundTrip=false`, { matrix: roadMatrix(12 + round) }),
    call(200, `/solve/setcover?${search}`, { sets: randomSets(40 + round, 30, 4) }),
    call(200, `/solve/${round % 2 ? "mvc" : "maxcut"}?method=learned`, few),
    round % 2
      ? call(200, "/solve/tsp?method=learned", { points: POINTS.uniform(5 + round) })
      : call(200, "/solve/setcover?method=learned", { sets: randomSets(6 + round, 8, 3) }),
    call(200, "/select-columns", columnRequest(20 + round, 60, 4)),
    call(400, "/solve/mvc", JSON.stringify(graph).slice(0, 500 + round)),
    call(400, "/solve/maxcut", GRAPH_FILES.dimacs(graph).slice(0, 900 + round)),
    call(400, "/solve/mvc?budgetms=5", few),
    call(400, "/select-columns", { duals: [1], candidates: [{ cost: 1, rows: [round + 1] }] }),
    call(404, "/solve/mvc?model=absent", few),
    call(413, "/solve/mvc", `p edge ${10 ** (7 + round)} 0\n`),
    call(413, "/solve/tsp", `{"points": ${"[".repeat(100)}`),
    call(422, "/solve/setcover", { sets: [[round]], elements: [round, "other"] }),
  ];
}).flat();
