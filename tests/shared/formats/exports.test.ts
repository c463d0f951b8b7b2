import { expect, test } from "vitest";
import { lines, read, refusal, solve } from "./helpers.ts";

test.each([
  ["JSON objects", { edges: [{ source: "a", target: "b", length: 4, lanes: 2 }] }],
  ["JSON triples", { edges: [["a", "b", { Distance: 4 }]] }],
  ["an edge list", "a b {'lanes': 2, 'cost': 4}\n"],
  ["weight before the others", { edges: [{ source: "a", target: "b", length: 9, cost: 9, weight: 4 }] }],
])("a tour finds its costs in %s", (_, body) => {
  expect(read("tsp", body).edges).toEqual([["a", "b", 4]]);
});

test("two attributes that could be the cost are refused, until one is chosen", () => {
  const body = { edges: [{ source: "a", target: "b", length: 4, cost: 2 }] };
  expect(refusal("tsp", body)).toMatchObject({ code: "ambiguous-columns", pointer: "/edges/0" });
  expect(read("maxcut", body, { fields: { weight: "cost" } }).edges).toEqual([["a", "b", 2]]);
});

test("links by position are not taken for new nodes", () => {
  const body = { nodes: [{ id: "a" }, { id: "b" }], links: [{ source: 0, target: 1 }] };
  expect(refusal("mvc", body).message).toContain("positions");
  expect(refusal("mvc", { ...body, nodes: [{ id: 10 }, { id: 20 }] }).message).toContain("positions");
});

test("an OSRM table is a matrix", () => {
  const places = [{ location: [1, 2] }, { location: [3, 4] }, { location: [5, 6] }];
  const durations = [
    [0, 5, null],
    [4, 0, 2],
    [7, 3, 0],
  ];
  const table = { code: "Ok", durations, sources: places, destinations: places };
  expect(solve("tsp", JSON.stringify(table))).toMatchObject({ solution: [0, 1, 2], objective: 14 });
  expect(refusal("tsp", { ...table, distances: durations }).code).toBe("conflicting-fields");
  expect(refusal("tsp", { ...table, sources: places.toReversed() }).code).toBe("not-square");
});

test.each([
  ["% sym unweighted\n% 2 3 3\n1 2\n2 3\n"],
  ["# Nodes: 3 Edges: 2\n1 2\n2 3\n"],
  ["% 2 3 3\n1 2 1\n2 3 1\n"],
  ["u,v\n1,2\n2,3\n"],
  ["Our links\n\nweight,v,u\n1,2,1\n1,3,2\n"],
  ["node_1,node_2\n1,2\n2,3\n"],
  ["Id1\tId2\tweight\n1\t2\t1\n2\t3\t1\n"],
])("%j is two edges", (text) => {
  expect(read("maxcut", text).edges).toEqual([
    ["1", "2", 1],
    ["2", "3", 1],
  ]);
});

test("nodes may still be called node1 and node2, and a matrix's corner #", () => {
  expect(read("mvc", "node1,node2\nnode2,node3\n").ids).toEqual(["node1", "node2", "node3"]);
  expect(read("tsp", lines("#,1,2,3", "1,0,5,7", "2,5,0,2", "3,7,2,0")).matrix[0]).toEqual([0, 5, 7]);
});

test("a sheet of addresses is named by a column that tells the rows apart", () => {
  const ids = (...rows) => read("tsp", lines("City,Address,Lat,Long", rows)).ids;
  expect(ids("Salem,1 Oak,1,2", "Salem,2 Elm,3,4")).toEqual(["1 Oak", "2 Elm"]);
  expect(ids("Salem,1 Oak,1,2", "Lynn,,3,4")).toEqual(["Salem", "Lynn"]);
  expect(ids("Salem,1 Oak,1,2", "Salem,1 Oak,3,4")).toEqual([0, 1]);
});

test.each([
  "0 0\n3 4\n6 0\n",
  "a 0 0\nb 3 4\nc 6 0\n",
  "0.5 0.1\n3.2 4.4\n6.1 0.3\n",
  "1 565 575\n2 25 185\n3 345 750\n",
])("%j is not a graph with no tour", (text) => {
  expect(refusal("tsp", text).message).toContain("coordinates");
});

test.each([
  ["XML", '<?xml version="1.0"?>\n<gexf/>\n'],
  ["DOT", "graph G {\n a -- b;\n}\n"],
  ["GML", "graph [\n node [\n id 0\n ]\n]\n"],
  ["Pajek", "*Vertices 2\n*Edges\n1 2\n"],
])("%s is refused by name", (name, text) => {
  expect(refusal("tsp", text).message).toContain(name);
});

test.each(['"1, 2"', "1;2", "1 2", `"['1', '2']"`])("a set's elements may share the cell %s", (cell) => {
  const { sets, costs } = read("setcover", lines("set,cost,elements", `A,3,${cell}`, "B,1,New York"));
  expect({ sets, costs }).toEqual({ sets: [["1", "2"], ["New York"]], costs: [3, 1] });
});

test("a list under a singular name is not taken for one element", () => {
  expect(refusal("setcover", "set,element\nA,1;2\nB,2\n")).toMatchObject({
    code: "unsplit-list",
    line: 2,
  });
});

test("lookalike elements are refused inside lists too", () => {
  expect(refusal("setcover", "set,elements\nA,Mill;Quay\nB,Hill;mill\n")).toMatchObject({
    code: "lookalike-ids",
    line: 3,
  });
});

test("columns u and v beside coordinates are extra", () => {
  expect(read("tsp", "x,y,u,v\n0,0,1,1\n3,4,2,2\n").points).toEqual([
    [0, 0],
    [3, 4],
  ]);
});

test.each([
  ["tsp", "minutes,from,to\n5,a,b\n"],
  ["tsp", "from,to,duration\na,b,0:15\n"],
  ["tsp", "from,to,road,time\na,b,A1,\nb,c,A2,5 min\n"],
  ["maxcut", "from,strength,to\na,5,b\n"],
  ["setcover", "set,hours,elements\nA,9,1 2\n"],
])("%s does not take each weight of %j for 1", (problem, text) => {
  expect(refusal(problem, text)).toMatchObject({ code: "unknown-columns", line: 1 });
});

test("a tour does not take an edge with only a time for one of cost 1", () => {
  expect(refusal("tsp", { edges: [{ source: "a", target: "b", travel_time: 5 }] }).pointer).toBe("/edges/0");
  expect(read("tsp", { edges: [{ source: "a", target: "b", time: 5, length: 4 }] }).edges).toEqual([
    ["a", "b", 4],
  ]);
});

test("the index that pandas writes names points, and is no weight", () => {
  expect(read("tsp", ",x,y\nmill,0,0\nquay,3,4\n").ids).toEqual(["mill", "quay"]);
  expect(read("tsp", ",from,to,id\n0,a,b,7\n").edges).toEqual([["a", "b", 1]]);
});

test("a column of ids that pandas made decimal does not double the nodes", () => {
  expect(refusal("mvc", "source,target\n1,2.0\n2,3.0\n")).toMatchObject({ code: "lookalike-ids", line: 2 });
  expect(read("mvc", "source,target\n1.0,2.0\n2.0,3.0\n").ids).toEqual(["1.0", "2.0", "3.0"]);
});

test("counts above edges numbered from 0 are not taken for an edge", () => {
  const text = lines("4 3", "0 1", "1 2", "2 3");
  expect(refusal("mvc", text).message).toMatch(/^Line 1 may be an edge, or the counts/);
  expect(read("mvc", text, { format: "edgelist" }).edges).toHaveLength(4);
  expect(read("mvc", lines("4 3", "0 1", "1 2", "2 4")).edges).toHaveLength(4);
});

test("a triangle's adjacency matrix is not taken for three weighted edges", () => {
  expect(read("mvc", lines("0,1,1", "1,0,1", "1,1,0")).ids).toEqual([0, 1, 2]);
  expect(refusal("mvc", lines("0 1 1", "1 0 1", "1 1 0")).code).toBe("ambiguous-format");
});

test("words apart by spaces are not taken for one element", () => {
  expect(refusal("setcover", "set,elements\nA,x\nB,x y\n")).toMatchObject({
    code: "unsplit-list",
    line: 3,
  });
});

test("JSON lines are refused as more than one instance", () => {
  const fault = refusal("mvc", lines('{"edges": []}', '{"edges": []}'));
  expect(fault).toMatchObject({ line: 2, message: expect.stringContaining("more than one object") });
});

test.each([
  "(1, 2)\n(2, 3)\n",
  "[1, 2]\n[2, 3]\n",
  "1 -- 2\n2 -- 3\n",
  "1 2,\n2 3\n",
  "1,2;\n2,3;\n",
  "1: 2\n2: 1\n",
])("the punctuation of %j does not become part of an id", (text) =>
  expect(refusal("mvc", text).line).toBe(1),
);

test("a header is not taken for an edge between words, nor is that of a second table", () => {
  expect(refusal("mvc", "gene_a gene_b\nx y\n")).toMatchObject({ code: "unknown-columns", line: 1 });
  expect(refusal("mvc", "protein1\tprotein2\nx\ty\n")).toMatchObject({ code: "unknown-columns", line: 1 });
  expect(read("mvc", "host1 host2\nhost3 gate\n").edges).toHaveLength(2);
  expect(refusal("mvc", "source,target\na,b\n\nnode,weight\na,5\n")).toMatchObject({ line: 4 });
  expect(read("mvc", "source,target\nheight,weight\n").edges).toHaveLength(1);
});

test("files that were joined keep no byte order mark in an id", () => {
  expect(read("mvc", Buffer.from("\ufeffa b\r\n\ufeffb c\r\n")).ids).toEqual(["a", "b", "c"]);
});

test("a distance chart padded with zeros is not taken for free steps", () => {
  const text = ",a,b,c\na,0,5,7\nb,0,0,2\nc,0,0,0\n";
  expect(refusal("tsp", text).message).toContain("all zeros");
  expect(read("tsp", text, { format: "csv" }).matrix[2]).toEqual([0, 0, 0]);
});
