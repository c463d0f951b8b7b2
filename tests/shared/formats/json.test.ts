import { describe, expect, test } from "vitest";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { lines, read, refusal } from "./helpers.ts";

test.each(["links", "edges"])("networkx node-link data with %s", (key) => {
  const nodes = [{ id: "a", colour: "red" }, { id: "b", weight: 2 }, { id: "alone" }];
  const text = JSON.stringify({
    directed: false,
    multigraph: false,
    graph: {},
    nodes,
    [key]: [{ source: "a", target: "b", weight: 3, key: 0 }],
  });
  expect(refusal("maxcut", text).code).toBe("unused-field");
  expect(read("maxcut", text, { ignore: ["weight"] })).toMatchObject({
    ids: ["a", "b", "alone"],
    edges: [["a", "b", 3]],
  });
  expect(read("mvc", text).nodeWeights).toEqual([1, 2, 1]);
});

test('1 and "1" are one node, which comes back as first sent', () => {
  const edges = [
    [1, "2"],
    ["1", 2],
    ["01", 1.5],
    ["1.5", 2 ** 40],
    [String(2 ** 40), "__proto__"],
  ];
  expect(read("mvc", { edges }).ids).toEqual([1, "2", "01", 1.5, 2 ** 40, "__proto__"]);
});

test("items without ids are numbered from 0", () => {
  expect(read("setcover", { sets: [[1], { id: "x", elements: [2] }, { elements: [] }] }).ids).toEqual([
    0,
    "x",
    2,
  ]);
  expect(read("tsp", { points: [[0, 0], { x: 1, y: 1 }] }).ids).toEqual([0, 1]);
  expect(
    read("mvc", { nodes: [{ name: "a" }, { name: "b" }], links: [{ source: 1, target: 0 }] }).ids,
  ).toEqual([0, 1]);
});

test("elements outside the given universe need no cover", () => {
  expect(read("setcover", { sets: [["a", "z"], ["b"]], elements: ["a", "b"] }).sets).toEqual([["a"], ["b"]]);
});

test("a capital Weight is a weight", () => {
  expect(read("maxcut", { edges: [{ source: 0, target: 1, Weight: 4 }] }).edges).toEqual([[0, 1, 4]]);
});

test.each([
  ["mvc", { nodes: ["a"] }, "missing-instance", "/edges"],
  ["mvc", { edges: [], links: [] }, "conflicting-fields", "/links"],
  ["mvc", { points: [] }, "wrong-format", "/points"],
  ["mvc", { edges: {} }, "invalid-value", "/edges"],
  ["mvc", { edges: [[0, 1], [2]] }, "invalid-value", "/edges/1"],
  ["mvc", { edges: [[0, null]] }, "invalid-value", "/edges/0/1"],
  ["mvc", { edges: [[0, 2 ** 53]] }, "invalid-value", "/edges/0/1"],
  ["mvc", { edges: [], nodes: [1, "1"] }, "duplicate-id", "/nodes/1"],
  ["mvc", { edges: [], nodes: [{ id: 1, weight: -1 }] }, "invalid-value", "/nodes/0/weight"],
  ["mvc", { edges: [["a", "b"]], nodes: [{ size: 1 }] }, "unknown-id", "/edges/0"],
  ["mvc", { edges: [], text: "a b\n" }, "conflicting-fields", "/text"],
  ["maxcut", { edges: [[0, 1, "2"]] }, "invalid-value", "/edges/0/2"],
  ["maxcut", { edges: [{ source: 0, target: 1, weight: null }] }, "invalid-value", "/edges/0/weight"],
  ["tsp", { points: [], matrix: [] }, "conflicting-fields", "/matrix"],
  ["tsp", { points: [[0, null]] }, "invalid-value", "/points/0/1"],
  ["tsp", { points: [[0, 1e200]] }, "invalid-value", "/points/0/1"],
  ["tsp", { points: [[0, 0], { lat: 1, lon: 1 }] }, "ambiguous-columns", "/points/0"],
  ["tsp", { points: [{ lat: 91, lng: 1 }] }, "invalid-value", "/points/0/lat"],
  ["tsp", { matrix: [[0, 1], [1]] }, "not-square", "/matrix/1"],
  ["tsp", { matrix: [[0]], nodes: ["a", "b"] }, "count-mismatch", "/nodes"],
  ["setcover", { sets: [{ elements: [1, [2]] }] }, "invalid-value", "/sets/0/elements/1"],
  ["setcover", { sets: [{ hours: 2, elements: [1] }] }, "unknown-columns", "/sets/0"],
])("%s from %j is refused as %s at %s", (problem, body, code, pointer) => {
  expect(refusal(problem, JSON.stringify(body))).toMatchObject({ code, pointer });
});

describe("long lists, which are parsed in slices", () => {
  const edges = Array.from({ length: 6000 }, (_, at) => [`a,"]\\${at}`, at, at / 8]);
  const text = JSON.stringify({ graph: { edges: [1] }, edges, nodes: edges.map(([id]) => id) }, null, 1);

  test("read as the parsed body does", () => {
    expect(read("maxcut", text)).toEqual(read("maxcut", JSON.parse(text)));
  });

  test("keep their pointers", () => {
    expect(refusal("maxcut", JSON.stringify({ edges: [...edges, [1, 2, "x"]] })).pointer).toBe(
      "/edges/6000/2",
    );
  });

  test.each([
    ["a trailing comma", `{"edges": [[0, 1]${" ".repeat(40_000)},]}`],
    ["a missing comma", text.replace(/\],(\s+\[\s+"[^\n]*5990")/, "]$1")],
    ["a lost end", text.slice(0, -100)],
    ["a repeated key", text.replace('"nodes"', '"edges"')],
  ])("are refused with %s", (_, broken) => {
    expect(refusal("maxcut", broken).code).toBe("invalid-json");
  });
});

describe("each limit is enforced and named", () => {
  const limits = { ...WORKER_LIMITS, nodes: 3, edges: 2, cities: 2, matrixSize: 1, nonZeros: 2, nesting: 4 };
  const tsplib = (type) => `DIMENSION: 99999999999\nEDGE_WEIGHT_TYPE: ${type}_SECTION\n1 1 1\n`;
  test.each([
    ["nodes", "mvc", '{"edges": [[0, 1], [2, 3]]}'],
    ["nodes", "mvc", "p edge 99999999999 0\n"],
    ["nodes", "mvc", "%%MatrixMarket matrix coordinate pattern general\n4 4 0\n"],
    ["nodes", "mvc", "a b\nc d\n"],
    ["nodes", "maxcut", "4 1\n1 2 1\n"],
    ["nodes", "setcover", "1 99999999999\n1\n"],
    ["edges", "mvc", '{"edges": [[0, 1], [0, 1], [0, 1]]}'],
    ["edges", "mvc", "p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n"],
    ["edges", "mvc", lines("source,target", "a,b", "a,b", "a,b")],
    ["cities", "tsp", '{"points": [[0, 0], [1, 1], [2, 2]]}'],
    ["cities", "tsp", "x,y\n0,0\n1,1\n2,2\n"],
    ["cities", "tsp", tsplib("EUC_2D\nNODE_COORD")],
    ["matrixSize", "tsp", tsplib("EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT")],
    ["matrixSize", "tsp", '{"matrix": [[], []]}'],
    ["matrixSize", "tsp", ",a,b\na,0,1\nb,1,0\n"],
    ["nonZeros", "setcover", '{"sets": [[1, 2], [1]]}'],
    ["nonZeros", "setcover", "2 2\n1 1\n2 1 2\n1 1\n"],
    ["nonZeros", "setcover", "set,element\ns,a\ns,b\nt,a\n"],
    ["nesting", "mvc", '{"edges": [], "graph": [[[[]]]]}'],
  ])("%s in %s from %j", (name, problem, body) => {
    expect(refusal(problem, body, { limits })).toMatchObject({
      kind: "limit",
      message: expect.stringContaining(`"${name}"`),
    });
  });

  test("a body at the limits is read, with each edge stored both ways", () => {
    expect(read("mvc", "3 2\n2\n1 3\n2\n", { limits }).edges).toHaveLength(2);
  });

  test("JSON that would swell when parsed", () => {
    const body = `{"edges": [], "graph": [${"{},".repeat(100_000)}{}]}`;
    expect(refusal("mvc", body, { limits: { ...limits, bodyBytes: 400_000 } }).kind).toBe("limit");
  });
});
