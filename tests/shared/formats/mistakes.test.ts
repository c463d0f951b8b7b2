import { describe, expect, test } from "vitest";
import { lines, read, refusal, solve } from "./helpers.ts";

const tsplib = (...points) =>
  lines(
    "DIMENSION: 4",
    "EDGE_WEIGHT_TYPE: EUC_2D",
    "NODE_COORD_SECTION",
    points.map((point, at) => `${at + 1} ${point}`),
  );
const SMALL_SQUARE = tsplib("0 0", "0.25 0", "0.25 0.25", "0 0.25");
const ring = (gap) => [
  [0, 3, gap, 6],
  [3, 0, 4, gap],
  [gap, 4, 0, 5],
  [6, gap, 5, 0],
];

// biome-ignore format: one case a line
test.each([
  ["minus-one", "tsp", { matrix: ring(-1) }, { noArc: "-1" }, 18],
  ["minus-one", "tsp", "a b 3\nb c 4\nc d 5\nd a 6\na c -1\nb d -1\n", { noArc: "-1" }, 18],
  ["zero-costs", "tsp", lines(ring(0).map((row) => row.join(" "))), { noArc: "0" }, 18],
  ["zero-triangle", "tsp", { matrix: [[0, 3, 4], [0, 0, 5], [0, 0, 0]] }, { noArc: "0" }, 12],
  ["negative-cost", "tsp", { durations: ring(-7) }, { noArc: "-7" }, 18],
  ["zero-distances", "tsp", SMALL_SQUARE, { rounding: "none" }, 1],
  ["zero-position", "tsp", "name,lat,lon\na,48.1,11.5\nb,48.2,11.6\nlost,0,0\n"],
  ["edge-keys", "maxcut", { edges: [[0, 1, 0], [0, 1, 1], [1, 2, 0]] }, { "fields.weight": "none" }, 3],
  ["weighted-loops", "maxcut", "0 0 -2\n1 1 -2\n0 1 5\n"],
  ["zero-one-rows", "setcover", { sets: [[1, 1, 0], [0, 0, 1], [1, 0, 0]] }, { setsAre: "rows" }, 2],
  ["lookalike-ids", "setcover", { sets: [["Mill"], ["mill"]] }],
  ["lookalike-ids", "setcover", { sets: [["caf\u00e9"]], elements: ["cafe\u0301", "caf\u00e9"] }],
])("%s is refused until it is accepted or settled: %s from %j", (code, problem, body, cure, objective) => {
  expect(refusal(problem, body).code).toBe(code);
  expect(read(problem, body, { accept: [code] }).ids.length).toBeGreaterThan(0);
  if (cure) expect(solve(problem, body, cure).objective).toBe(objective);
});

// biome-ignore format: one case a line
test.each([
  ["tsp", { matrix: [[0, -1, 4], [-1, 0, -2], [4, -2, 0]] }],
  ["tsp", { matrix: [[-1, 3], [3, -1]] }],
  ["tsp", "lat,lon\n0,0\n0,90\n90,0\n"],
  ["tsp", "lat,lon\n0,0\n0.1,0.2\n0.3,0.1\n"],
  ["tsp", "0,0,5\n0,0,5\n5,5,0\n"],
  ["maxcut", { edges: [[0, 1, 0], [1, 2, 0], [2, 0, 0]] }],
  ["setcover", { sets: [[0, 1], [1, 0]] }],
])("%s from %j only resembles a mistake", (problem, body) => {
  expect(read(problem, body).ids.length).toBeGreaterThan(1);
});

test("an element's outer spaces count for nothing, in JSON as in CSV", () => {
  expect(read("setcover", { sets: [["mill "], ["mill"]] }).sets).toEqual([["mill"], ["mill"]]);
});

test("rounding applies to listed costs and to points", () => {
  expect(solve("tsp", "a b 1.26\nb c 2.3\nc a 3.59\n", { rounding: "nearest" }).objective).toBe(7);
  expect(read("tsp", "a b 1.26\nb c 2.3\n", { rounding: "tenths" }).edges.map((edge) => edge[2])).toEqual([
    1.2, 2.3,
  ]);
  expect(solve("tsp", "x,y\n0,0\n1,1\n", { rounding: "nearest" }).objective).toBe(2);
  expect(solve("tsp", "x,y\n0,0\n2,2\n", { rounding: "tenths" }).objective).toBe(5.6);
});

test("a model with a vartype is sent to the right route", () => {
  expect(refusal("maxcut", "# vartype=SPIN\n0 1 2\n").message).toContain("/solve/qubo");
});

describe("a remark that may be data", () => {
  test.each([
    ["mvc", "ann #rain\n#rain bo\n", 3, 2],
    ["mvc", "ann bo\n#rain bo\n", 3, 2],
    ["tsp", "name,x,y,note\nann,0,0,\n# 4 Elm Row,3,4,\n", 2, 1],
  ])("%s from %j needs the option comments", (problem, text, asData, asRemark) => {
    expect(refusal(problem, text).message).toMatch(/"#.*comments/);
    expect([false, true].map((comments) => read(problem, text, { comments }).ids.length)).toEqual([
      asData,
      asRemark,
    ]);
  });

  test("is none if it is an edge that was switched off, or a count", () => {
    expect(read("mvc", "#ann bo\nann cy\ncy bo\n").edges).toHaveLength(2);
    expect(read("mvc", "#nodes 3\n1 2\n2 3\n").edges).toHaveLength(2);
  });
});

describe("one-way edges", () => {
  const arcs = [
    [1, 2, 1],
    [2, 3, 9],
    [3, 1, 1],
    [2, 1, 5],
    [3, 2, 1],
    [1, 3, 5],
  ];
  const rows = (list, mark) => list.map((arc) => arc.join(mark));
  const writers = {
    json: (list) => ({ edges: list }),
    csv: (list) => lines("origin,destination,distance", rows(list, ",")),
    edgelist: (list) => lines(rows(list, " ")),
    dimacs: (list) =>
      lines(
        `p edge 3 ${list.length}`,
        rows(list, " ").map((row) => `e ${row}`),
      ),
  };

  test.each(Object.entries(writers))("pairs at two costs are one-way in %s", (_, write) => {
    expect(solve("tsp", write(arcs))).toMatchObject({ objective: 11, read: { directed: true } });
    expect(solve("tsp", write(arcs), { directed: "false" }).objective).toBe(3);
    expect(refusal("tsp", write(arcs.slice(0, 5))).message).toContain("directed");
    expect(solve("tsp", write(arcs.slice(0, 5)), { directed: "true" }).objective).toBe(11);
  });

  test("a network that lists most streets twice must say so, but a stray repeat is no sign", () => {
    expect(refusal("tsp", "a b 1\nb a 1\nb c 2\nc b 2\nc a 3\n").code).toBe("ambiguous-direction");
    expect(read("tsp", "a b 1\nb a 1\nb c 2\nc a 3\n").directed).toBe(false);
  });

  test.each([
    "Source,Target,Type,Weight\na,b,Directed,4\nb,c,Undirected,2\n",
    "from,to,oneway,length\nb,a,-1,4\nb,c,no,2\n",
    "id,source,target,cost,reverse_cost\n1,b,a,-1,4\n2,b,c,2,2\n",
  ])("%j says which are", (text) => {
    const { edges, directed } = read("tsp", text);
    expect([directed, edges.map(String)]).toEqual([true, ["a,b,4", "b,c,2", "c,b,2"]]);
  });
});
