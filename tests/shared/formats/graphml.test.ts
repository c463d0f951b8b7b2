import { expect, test } from "vitest";
import { readInstance } from "../../../shared/solve/request.ts";
import { lines, read, refusal } from "./helpers.ts";

const key = (id, scope, name, inner = "") =>
  `<key id="${id}" for="${scope}" attr.name="${name}">${inner}</key>`;
const data = (values) =>
  Object.entries(values)
    .map(([id, value]) => `<data key="${id}">${value}</data>`)
    .join("");
const graphMl = (keys, edgeDefault, ...parts) =>
  lines(
    '<?xml version="1.0"?>',
    "<graphml>",
    keys.join(""),
    `<graph edgedefault="${edgeDefault}">`,
    parts.flat(),
    "</graph></graphml>",
  );

const roads = graphMl(
  [
    key("c", "graph", "crs"),
    key("x", "node", "x"),
    key("y", "node", "y"),
    key("l", "edge", "length"),
    key("t", "edge", "travel_time"),
  ],
  "directed",
  `<node id="9000000001">${data({ x: 10.5, y: 60 })}</node>`,
  `<node id="2">${data({ x: 11, y: 61 })}</node>`,
  `<edge source="2" target="9000000001" id="0">${data({ l: 140.5, t: 12 })}</edge>`,
  data({ c: "epsg:4326" }),
);

test("roads as OSMnx writes them are one-way, and have lengths and positions", () => {
  expect(read("tsp", roads)).toMatchObject({
    format: "graphml",
    directed: true,
    edges: [["2", "9000000001", 140.5]],
  });
  expect(read("tsp", roads, { fields: { weight: "travel_time" } }).edges[0][2]).toBe(12);
  expect(readInstance("tsp", roads).positions).toEqual({
    lat: Float64Array.of(60, 61),
    lon: Float64Array.of(10.5, 11),
  });
  expect(readInstance("tsp", roads.replace("4326", "32632")).positions).toBeNull();
});

test("a network as Gephi writes it has defaults, entities and labels", () => {
  const text = graphMl(
    [key("n", "node", "label"), key("w", "edge", "weight", "<default>2</default>")],
    "undirected",
    '<!-- <node id="gone"/> -->',
    `<node id="0">${data({ n: "Ann &amp; Bo" })}</node>`,
    `<node id="1">${data({ n: "<![CDATA[<Cy>]]>" })}</node>`,
    `<edge source="0" target="1"/><edge source="1" target="1">${data({ w: 5 })}</edge>`,
  );
  expect(read("maxcut", text, { fields: { id: "label" } }).edges).toEqual([
    ["Ann & Bo", "<Cy>", 2],
    ["<Cy>", "<Cy>", 5],
  ]);
});

test("a file of many slices is read whole", () => {
  const edges = Array.from({ length: 2000 }, (_, at) => [`n${at}`, `n${at + 1}`, at]);
  const parts = edges.map(([u, v, w]) => `<edge source="${u}" target="${v}">${data({ w })}</edge>`);
  expect(read("maxcut", graphMl([key("w", "edge", "weight")], "undirected", parts)).edges).toEqual(edges);
});

test("faults are named", () => {
  expect(refusal("tsp", roads.replace("140.5", "far"))).toMatchObject({ code: "invalid-value", line: 7 });
  expect(refusal("tsp", roads.slice(0, -20)).code).toBe("invalid-xml");
  expect(refusal("mvc", graphMl([], "undirected", "<hyperedge/>")).code).toBe("unsupported-feature");
});
