import { describe, expect, test } from "vitest";
import { runJob } from "../../../apps/api/job.ts";
import { readInstance } from "../../../shared/solve/request.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { lines, read, refusal, solve } from "./helpers.ts";

const report = (...request) => readInstance(...request).read;
const feature = (name, lat, lon) => ({
  type: "Feature",
  properties: { name, lat: 0, lon: 0 },
  geometry: { type: "Point", coordinates: [lon, lat, 12] },
});
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

describe("the same two places", () => {
  const plain = "name\tlat\tlon\nkiln\t47.5\t-3.25\nferry\t-8.125\t115\n";
  // biome-ignore format: one body a line
  test.each([
    ["under any heading", "Firm,Latitude,Longitude\nkiln,47.5,-3.25\nferry,-8.125,115\n"],
    ["with prefixed names", "job,dropoff_lat,dropoffLng\nkiln,47.5,-3.25\nferry,-8.125,115\n"],
    ["with x and y named as degrees", "name,X (Longitude),Y (Latitude)\nkiln,-3.25,47.5\nferry,115,-8.125\n"],
    ["in one cell", 'No,Client,Position,Note\n1,kiln,"47.5, -3.25",\n2,ferry,"(-8.125, 115)",\n'],
    ["in one cell, longitude first", "name;lon/lat\nkiln;-3,25, 47,5\nferry;115, -8,125\n"],
    ["as WKT", "shape,name\nPOINT (-3.25 47.5),kiln\nPOINT Z(115 -8.125 3),ferry\n"],
    ["with hemispheres", `name,lat,lon\nkiln,47.5 N,W3.25\nferry,"8°7'30""S",115° E\n`],
    ["as GeoJSON", { type: "FeatureCollection", name: "layer", features: [feature("kiln", 47.5, -3.25), feature("ferry", -8.125, 115)] }],
    ["as records", '[{"shop": "kiln", "geo": {"lat": "47.5", "lng": "-3.25"}}, {"shop": "ferry", "geo": {"lat": -8.125, "lng": 115}}]'],
    ["in UTF-16", utf16(plain)],
    ["in UTF-16, high byte first", utf16(plain).swap16()],
    ["under other words", "Nr,Ort,Breite,Länge\n1,kiln,47.5,-3.25\n2,ferry,-8.125,115\n", { fields: { lat: "breite", lon: "Länge" } }],
    ["with no header", "sep=|\nkiln|47.5|-3.25\nferry|-8.125|115\n", { fields: { lat: "2", lon: "3" } }],
    ["beside a plane's", "name,x,y,lat,lon\nkiln,1,1,47.5,-3.25\nferry,2,2,-8.125,115\n", { fields: { lat: "lat" } }],
  ])("%s", (_, body, options) => {
    expect(read("tsp", body, options)).toMatchObject({ metric: "sphere", ids: ["kiln", "ferry"], points: [[47.5, -3.25], [-8.125, 115]] });
  });
});

test("another encoding is asked for, and then read with its quotes and euro sign", () => {
  const body = Buffer.from("name,x,y\nl\x92eau \x80,0,0\nb,3,4\n", "latin1");
  expect(refusal("tsp", body).message).toContain("encoding");
  expect(solve("tsp", body, { encoding: "windows-1252" }).solution).toContain("l’eau €");
  expect(refusal("tsp", body, { encoding: "ansi" }).code).toBe("invalid-option");
});

test.each([
  ["", utf16("name,x,y\ncafé,0,0\n")],
  ["encoding=latin1", Buffer.from("name,x,y\ncafé,0,0\n", "latin1")],
])("the service decodes a body with the query %j", (query, bytes) => {
  const { text } = runJob({ task: "tsp", body: Uint8Array.from(bytes), query }, new Map(), WORKER_LIMITS);
  expect(JSON.parse(text).solution).toEqual(["café"]);
});

describe("names", () => {
  const sheet = (...rows) =>
    lines(
      "name,Firm,ref,x,y",
      rows.map((row) => `${row},0,0`),
    );

  test("go by the next field that tells the rows apart, and then by number", () => {
    expect(read("tsp", sheet("a,p,r1", "b,q,r2")).ids).toEqual(["a", "b"]);
    expect(read("tsp", sheet("a,p,r1", ",q,r2")).ids).toEqual(["p", "q"]);
    expect(read("tsp", sheet("a,p,r1", "a,p,r2")).ids).toEqual(["r1", "r2"]);
    expect(read("tsp", sheet("a,p,r1", "a,p,r1")).ids).toEqual([0, 1]);
    expect(report("tsp", sheet("a,p,r1", "a,p,r1")).notes[0]).toMatch(/numbered from 0.*"name"/);
  });

  test("may repeat far below the first rows", () => {
    const rows = Array.from({ length: 50 }, (_, at) => `n${at % 49},f${at % 48},r${at}`);
    expect(report("tsp", sheet(...rows)).fields.id).toBe("ref");
  });

  test("must differ where the caller chose the field, or it is JSON's own", () => {
    expect(refusal("tsp", sheet("a,p,r1", "b,p,r2"), { fields: { id: "Firm" } })).toMatchObject({
      code: "duplicate-id",
      line: 3,
    });
    expect(refusal("tsp", { points: [0, 1].map((x) => ({ id: "a", x, y: 0 })) }).code).toBe("duplicate-id");
  });

  test("of nodes may be chosen while the edges go by id", () => {
    const body = {
      nodes: [
        { id: 7, label: "a" },
        { id: 3, label: "b" },
      ],
      links: [{ source: 3, target: 7 }],
    };
    expect(read("mvc", body, { fields: { id: "label" } }).edges).toEqual([["b", "a", 1]]);
  });
});

describe("a field that could change the answer is refused until it is named or ignored", () => {
  const sets = (extra) => ({ sets: [{ id: "all", elements: [1, 2], ...extra }, [1], [2]] });
  // biome-ignore format: one case a line
  test.each([
    ["tsp", { edges: [{ source: 0, target: 1, miles: 4 }] }, "miles", /fields\.weight/],
    ["maxcut", "from,to,colour,count\na,b,red,3\n", "count", /fields\.weight/],
    ["maxcut", "a b {'value': 3}\n", "value", /fields\.weight/],
    ["setcover", sets({ seconds: 90 }), "seconds", /fields\.weight/],
    ["setcover", sets({ mandatory: true }), "mandatory", /include/],
    ["mvc", { nodes: [{ id: 0, forbidden: true }], edges: [[0, 1]] }, "forbidden", /exclude/],
    ["maxcut", { nodes: [{ id: 0, weight: 3 }], edges: [[0, 1]] }, "weight", /qubo/],
    ["maxcut", "source,target,cost,reverse_cost\na,b,1,2\n", "reverse_cost", /ignore/],
    ["tsp", "name,x,y,Demand (kg)\na,0,0,0\nb,1,1,4\n", "Demand (kg)", /solve\/vrp/],
    ["tsp", "name,x,y,Due time\na,0,0,\nb,1,1,09:30\n", "Due time", /solve\/vrp/],
    ["tsp", { matrix: [[0]], nodes: [{ id: "a", windows: [[0, 5]] }] }, "windows", /solve\/vrp/],
  ])("%s from %j", (problem, body, name, advice) => {
    const { message } = refusal(problem, body);
    expect(message).toContain(`"${name}"`);
    expect(message).toMatch(advice);
    expect(report(problem, body, { ignore: [name] }).ignored).toContain(name);
  });

  test("also where it first appears at the end of a long list", () => {
    const edges = Array.from({ length: 3000 }, (_, at) => ({ source: at, target: at + 1 }));
    const endingIn = (extra) => JSON.stringify({ edges: [...edges, { source: 0, target: 9, ...extra }] });
    expect(refusal("maxcut", endingIn({ miles: 4 })).message).toContain("miles");
    expect(read("maxcut", endingIn({ weight: 4 })).edges.at(-1)).toEqual([0, 9, 4]);
  });

  test("and is used once it is named", () => {
    const body = { edges: [{ source: 0, target: 1, miles: 4, weight: 9 }] };
    expect(solve("maxcut", body, { "fields.weight": "miles" }).objective).toBe(4);
    expect(solve("maxcut", body, { "fields.weight": "none" }).objective).toBe(1);
    expect(solve("maxcut", "p edge 2 1\ne 1 2 9\n", { "fields.weight": "none" }).objective).toBe(1);
  });
});

test("start and end are found by any field's value, and a near miss gets a suggestion", () => {
  const body = "id,Firm,Town,x,y\n1,Café Blå,Ness,0,0\n2,Ferry Ltd,Ness,5,0\n3,Kiln,Holm,9,0\n";
  expect(solve("tsp", body, { roundTrip: "false", start: "Ferry Ltd", end: "Holm" }).solution).toEqual([
    "2",
    "1",
    "3",
  ]);
  expect(refusal("tsp", body, { start: "cafe bla" }).message).toContain('Did you mean "Café Blå"?');
  expect(refusal("tsp", body, { start: "ferry" }).message).toContain('Did you mean "Ferry Ltd"?');
  expect(refusal("tsp", body, { start: "Ness" }).message).toContain("2 rows");
});

test("a named field of elements is split only where it holds lists", () => {
  const fields = { set: "test", element: "calls" };
  expect(read("setcover", 'test,calls\ns,"f(a,b)"\ns,g\n', { fields }).sets).toEqual([["f(a,b)", "g"]]);
  expect(read("setcover", "test,calls\ns,f;g\nt,g\n", { fields }).sets).toEqual([["f", "g"], ["g"]]);
  const continued = "test,calls\ns,f;g\ns,h\n";
  expect(refusal("setcover", continued, { fields }).message).toContain("fields.elements");
  expect(read("setcover", continued, { fields: { set: "test", elements: "calls" } }).sets).toEqual([
    ["f", "g", "h"],
  ]);
});

test("a price is a cost", () => {
  expect(read("setcover", "set,elements,price,area\nA,p;q,10,east\n").costs).toEqual([10]);
  expect(
    read("mvc", {
      nodes: [
        { id: "a", price_eur: 3 },
        { id: "b", price_eur: 1 },
      ],
      edges: [["a", "b"]],
    }).nodeWeights,
  ).toEqual([3, 1]);
});

test("an answer says how it was read, and what was passed over", () => {
  const nodes = [{ id: "a", group: 2, x: 5 }];
  expect(solve("mvc", { nodes, links: [{ source: "a", target: "b", weight: 4 }] }).read).toEqual({
    format: "json",
    counts: { nodes: 2, edges: 1 },
    directed: false,
    fields: { id: "id", source: "source", target: "target" },
    ignored: ["weight", "group", "x"],
    notes: [],
  });
  expect(report("tsp", "name,x,y,phone,service,demand\na,0,0,5550100,bakery,0\n").ignored).toEqual([
    "phone",
    "service",
    "demand",
  ]);
});

test.each([
  ["Ort;Breite;Länge\na;1,5;2\nb;3;4\n", {}, /"Breite".*fields\.lat/],
  [
    "Ort\tBreite\tLänge\na\t1.5\t2\nb\t3\t4\n",
    { fields: { lat: "Breit", lon: "Länge" } },
    /"fields.lat" is "Breit"/,
  ],
  ["x,y,kg\n0,0,1\n", { fields: { weight: "kg" } }, /"fields.weight" has no use/],
  [[{ coordinates: [10, 60] }], {}, /fields\.latLon or fields\.lonLat/],
  [{ total: 1, results: [{ lat: 1, lon: 2 }] }, {}, /no instance.*"results"/],
  [{ type: "FeatureCollection", features: [{ geometry: { type: "Polygon" } }] }, {}, /"Polygon"/],
  [",a,b,c\na,0,#REF!,2\nb,1,0,3\nc,2,3,0\n", {}, /cost.*"#REF!"/],
  ["0 4 7 1\n4 0 ? 2\n7 2 0 5\n1 2 5 0\n", {}, /cost.*"\?"/],
])("the error for %j names the real cause", (body, options, cause) => {
  expect(refusal("tsp", body, options).message).toMatch(cause);
});

test("the caller's own columns are kept only on request", () => {
  const body = "set,element,cost,owner\nA,p,2,Ann\nB,q,3,Bo\nA,q,2,\n";
  expect(readInstance("setcover", body).ownColumns).toBeNull();
  expect(readInstance("setcover", body, { keepColumns: true }).ownColumns([1, 0])).toEqual({
    names: ["cost", "owner"],
    rows: [
      ["3", "Bo"],
      ["2", "Ann"],
    ],
  });
});
