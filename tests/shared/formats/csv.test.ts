import { describe, expect, test } from "vitest";
import { lines, read, refusal } from "./helpers.ts";

describe("a spreadsheet's file reads as the clean one", () => {
  const clean = {
    format: "csv",
    metric: "sphere",
    ids: ["Old Town", "Mill"],
    points: [
      [52.5, 13.405],
      [-3.25, 7],
    ],
  };
  test.each([
    ["clean", "id,lat,lon\nOld Town,52.5,13.405\nMill,-3.25,7\n"],
    ["BOM and CRLF", Buffer.from("\ufeffid,lat,lon\r\nOld Town,52.5,13.405\r\nMill,-3.25,7\r\n")],
    ["CR", "id,lat,lon\rOld Town,52.5,13.405\rMill,-3.25,7"],
    ["semicolons and decimal commas", "sep=;\nid;lat;lon\nOld Town;52,5;13,405\nMill;-3,25;7\n"],
    ["quoted decimal commas", '"id","lat","lon"\n"Old Town","52,5","13,405"\n"Mill","−3,25","7"\n'],
    ["tabs", "id\tlat\tlon\nOld Town\t52.5\t13.405\nMill\t-3.25\t7\n"],
    ["aligned columns", 'id          lat    lon\n"Old Town"  52.5   13.405\n Mill      -3.25   7\n'],
    ["spaces around cells", 'id, lat, lon\nOld Town , 52.5, 13.405\n "Mill", -3.25, 7\n'],
    [
      "title and blank rows",
      "Stops from A to B,,\nMade,2024\n,,\nid,lat,lon\n\nOld Town,52.5,13.405\n,,\nMill,-3.25,7,\n",
    ],
    ["other names and order", 'LNG,Notes,Name,Latitude (deg)\n13.405,"a\nb",Old Town,52.5°\n7,,Mill,-3.25\n'],
    ["a header cell on two lines", 'id,"Latitude\n(deg)",lon\nOld Town,52.5,13.405\nMill,-3.25,7\n'],
    ["GTFS names", "stop_id,stop_name,stop_lat,stop_lon\nOld Town,x,52.5,13.405\nMill,x,-3.25,7\n"],
    ["a repeated header", "id,lat,lon\nOld Town,52.5,13.405\nid,lat,lon\nMill,-3.25,7\n"],
  ])("%s", (_, body) => {
    expect(read("tsp", body)).toEqual(clean);
  });
});

describe("numbers", () => {
  const xs = (text) => read("tsp", text).points.map(([x]) => x);

  test("the file's clear cases settle the doubtful ones", () => {
    expect(xs('x,y\n"1,234",0\n2.5,0\n')).toEqual([1234, 2.5]);
    expect(xs('x,y\n"1,234",0\n"2,5",0\n')).toEqual([1.234, 2.5]);
    expect(xs("x;y\n1.234;0\n2,5;0\n")).toEqual([1234, 2.5]);
    expect(xs("x;y\n1.234,5;0\n1 000;0\n")).toEqual([1234.5, 1000]);
    expect(xs("x,y\n1.234,0\n")).toEqual([1.234]);
  });

  test.each(['x,y\n0,0\n"1,234",0\n', "x;y\n0;0\n1.234;0\n"])("with none, %j is refused", (text) => {
    expect(refusal("tsp", text)).toMatchObject({ code: "ambiguous-number", line: 3 });
  });
});

test.each([
  ["tsp", "x,y\n1,2\n3,5,4,5\n", "uneven-rows", 3],
  ["tsp", "x,y\n1,2\n3,\n", "missing-value", 3],
  ["tsp", 'id,x,y\n"a\nb",1,2\nc,0x10,4\n', "invalid-value", 4],
  ["tsp", "id,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "summary-row", 4],
  ["tsp", 'id,x,y\na,1,2\n"b,3,4\nc,5,6\n', "bad-quotes", 3],
  ["tsp", "id,x,y\na,1,2\n# a remark\n# 7,3,4\n", "ambiguous-format", 4],
  ["tsp", "lat,lon\n120,30\n", "invalid-value", 2],
  ["tsp", "x,y,lat,lon\n1,2,3,4\n", "ambiguous-columns", 1],
  ["tsp", "0,0\n3,4\n6,0\n", "unknown-columns", 1],
  ["tsp", "east,north\n0,0\n3,4\n", "unknown-columns", 1],
  ["tsp", "from,to,minutes\na,b,3\n", "unknown-columns", 1],
  ["tsp", "from,to,cost,distance\na,b,3,4\n", "ambiguous-columns", 1],
  ["tsp", "x,y\n", "empty-body", 1],
  ["mvc", "Person A,Person B\nAnn Lee,Bo\nBo,Cy Young\n", "unknown-columns", 1],
  ["mvc", "source,target\nOld Town,Mill\nMill,old town\n", "lookalike-ids", 3],
  ["setcover", "set,element,cost\ns,a,1\ns,b,2\n", "conflicting-fields", 3],
  ["setcover", "set,element,cost\ns,a,1\nt,b,\n", "missing-value", 3],
  ["setcover", "s,a\ns,b\n", "unknown-columns", 1],
  ["tsp", ",a,b,c\na,0,1,2\nb,1,0\nc,2,3,0\n", "uneven-rows", 3],
  ["tsp", ",a,b,c\na,0,1,2\nb,1,0,3\n", "not-square", 3],
  ["tsp", ",a,b,c\na,0,1,2\nb,1,0,3\nd,2,3,0\n", "unknown-id", 4],
])("%s from %j is refused as %s at line %d", (problem, text, code, line) => {
  expect(refusal(problem, text)).toMatchObject({ code, line });
});

describe("edges", () => {
  test.each([
    "Source,Target,Type,Weight\na,b,Undirected,2\nb,c,Undirected,-1\n",
    "cost;dst;src\n2;b;a\n-1;c;b\n",
    ",from,to,distance_km\n0,a,b,2\n1,b,c,-1\n",
    "a,b,2\nb,c,-1\n",
    "a, b, 2\nb, c, -1\n",
  ])("%j", (text) => {
    expect(read("maxcut", text).edges).toEqual([
      ["a", "b", 2],
      ["b", "c", -1],
    ]);
  });

  test("pairs with no header, and tabs between names with spaces", () => {
    expect(read("mvc", "1,2\n3,4\n").ids).toEqual(["1", "2", "3", "4"]);
    expect(read("mvc", "New York\tBoston\nBoston\tSan Jose\n").ids).toEqual([
      "New York",
      "Boston",
      "San Jose",
    ]);
  });

  test("naming the format keeps lookalike ids apart", () => {
    expect(read("mvc", "source,target\nMill,mill\n", { format: "csv" }).ids).toEqual(["Mill", "mill"]);
  });
});

describe("matrices", () => {
  const matrix = [
    [0, 5, Infinity],
    [4, 0, 2],
    [7, 3, 0],
  ];
  test.each([
    [",a,b,c\na,0,5,\nb,4,0,2\nc,7,3,0\n", "abc"],
    ["Times\nfrom/to;A;B;C\nc;7;3;0\na;0;5;n/a\nb;4;0;2,0\n", "abc"],
    ["a b c\na 0 5 NA\nb 4 0 2\nc 7 3 0\n", "abc"],
    ["a,b,c\n0,5,inf\n4,0,2\n7,3,0\n", "abc"],
    ["id,x,y,z\nx,0,5,\ny,4,0,2\nz,7,3,0\n", "xyz"],
    [",1,2,3\n1,0,5,\n2,4,0,2\n3,7,3,0\n", "123"],
    ["0,5,\n4,0,2\n7,3,0\n", [0, 1, 2]],
  ])("%j", (text, ids) => {
    expect(read("tsp", text)).toEqual({ format: "csv", ids: [...ids], matrix });
  });

  test("a distance chart's one triangle serves both ways", () => {
    expect(read("tsp", ",a,b,c\na,0\nb,4,0\nc,7,3,0\n").matrix).toEqual([
      [0, 4, 7],
      [4, 0, 3],
      [7, 3, 0],
    ]);
  });

  test("to a graph problem, it is an adjacency matrix", () => {
    expect(read("maxcut", ",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0\n").edges).toEqual([
      ["a", "b", 2],
      ["b", "c", 1],
    ]);
  });
});

test("set and element pairs, with each cost given once or on every row", () => {
  expect(read("setcover", "Element,Set,Cost\na,s,2\nb,t,3\nb,s,\nc,t,3\n")).toMatchObject({
    ids: ["s", "t"],
    sets: [
      ["a", "b"],
      ["b", "c"],
    ],
    costs: [2, 3],
  });
});

test("quoted line breaks keep their line count across slices", () => {
  const rows = Array.from({ length: 3000 }, (_, at) => `"stop\r\n${at}",${at},1`);
  expect(read("tsp", lines("id,x,y", rows)).ids).toEqual(rows.map((_, at) => `stop\n${at}`));
  expect(refusal("tsp", lines("id,x,y", rows, "last,oops,1")).line).toBe(6002);
});
