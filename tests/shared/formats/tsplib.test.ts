import { describe, expect, test } from "vitest";
import { readTsplibTour } from "../../../shared/formats/tsplib.ts";
import { lines, read, refusal, solve } from "./helpers.ts";

const points = (type, ...rows) =>
  lines(
    "NAME : t",
    "TYPE : TSP",
    `DIMENSION : ${rows.length}`,
    `EDGE_WEIGHT_TYPE : ${type}`,
    "NODE_COORD_SECTION",
    rows.map((row, at) => `${at + 1} ${row}`),
    "EOF",
  );
const explicit = (layout, numbers, size = 4) =>
  lines(
    `DIMENSION: ${size}`,
    "EDGE_WEIGHT_TYPE: EXPLICIT",
    `EDGE_WEIGHT_FORMAT: ${layout}`,
    "EDGE_WEIGHT_SECTION",
    numbers,
    "EOF",
  );

describe("each weight type has its own formula and rounding", () => {
  test.each([
    ["EUC_2D", "0 0", "1 2", 2], // 2.24
    ["EUC_2D", "0 0", "1.5 2", 3], // 2.5 rounds up
    ["CEIL_2D", "0 0", "1 2", 3],
    ["EUC_3D", "0 0 0", "2 3 6", 7],
    ["MAN_2D", "0 0", "1.3 -2.3", 4], // the sum is rounded, not its parts
    ["MAN_3D", "0 0 0", "1 -2 4", 7],
    ["MAX_2D", "0 0", "1 -2.6", 3],
    ["MAX_3D", "0 0 0", "1 2 -9.2", 9],
    ["ATT", "0 0", "10 0", 4], // the root of 10, rounded up
    ["ATT", "0 0", "30 10", 10], // a whole root stays
    ["GEO", "0 0", "0 1.00", 112], // 111.32 km, cut and raised by one
    ["GEO", "0 0", "0 0.50", 93], // 50 minutes: degrees are truncated, not rounded
    ["GEO", "0 0", "0 -0.50", 93],
    ["GEO", "0 0", "0 0.62", 116], // 62 minutes
    ["XRAY1", "350 0 0", "10 5 5", 2000],
    ["XRAY2", "0 0 0", "10 15 11", 1000],
  ])("%s from %s to %s is %d", (type, from, to, distance) => {
    expect(solve("tsp", points(type, from, to)).objective).toBe(2 * distance);
  });

  test.each(["SPECIAL", "EUC_4D"])("%s is refused by name", (type) => {
    expect(refusal("tsp", points(type, "0 0"))).toMatchObject({
      line: 4,
      message: expect.stringContaining(type),
    });
  });
});

describe("explicit matrices", () => {
  // biome-ignore format: a matrix
  const matrix = [[0, 1, 2, 3], [1, 0, 4, 5], [2, 4, 0, 6], [3, 5, 6, 0]];
  test.each([
    ["FULL_MATRIX", "0 1 2\n3 1 0 4 5 2\n\n4 0 6 3 5 6\n0"],
    ["UPPER_ROW", "1 2\n3 4 5 6"],
    ["LOWER_ROW", "1 2 4 3\n5 6"],
    ["UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"],
    ["LOWER_DIAG_ROW", "0\n1\n0\n2 4 0 3 5 6 0"],
    ["UPPER_COL", "1 2 4 3 5 6"],
    ["LOWER_COL", "1 2 3 4 5 6"],
    ["UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"],
    ["LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"],
  ])("%s is a flat stream whose count is checked", (layout, numbers) => {
    expect(read("tsp", explicit(layout, numbers))).toEqual({ format: "tsplib", ids: [1, 2, 3, 4], matrix });
    expect(refusal("tsp", explicit(layout, `${numbers} 7`)).code).toBe("count-mismatch");
    expect(refusal("tsp", explicit(layout, numbers.slice(0, -1))).code).toBe("cut-short");
  });

  test("ATSP runs from row to column", () => {
    const text = `TYPE: ATSP\n${explicit("FULL_MATRIX", "9999 1 8\n8 9999 1\n1 8 9999", 3)}`;
    expect(solve("tsp", text, { start: "1" })).toMatchObject({ solution: [1, 2, 3], objective: 3 });
  });

  test("display coordinates do not become distances", () => {
    const text = explicit("UPPER_ROW", "5\nDISPLAY_DATA_SECTION\n1 0 0\n2 100 0", 2);
    expect(solve("tsp", text).objective).toBe(10);
  });
});

test("no EOF, a remark after TYPE, exponents, loose colons and lower case", () => {
  const text =
    "NAME:x\ntype: TSP (by someone)\nDIMENSION:2\nEDGE_WEIGHT_TYPE  EUC_2D\nNODE_COORD_SECTION :\n 001 1.5e+02 -2E1\n2 .5 7.";
  expect(read("tsp", text)).toMatchObject({
    ids: [1, 2],
    points: [
      [150, -20],
      [0.5, 7],
    ],
  });
});

test("fixed edges are refused by name, before or after the cities", () => {
  const text = points("EUC_2D", "0 0", "1 1", "2 0");
  for (const place of ["NODE_COORD_SECTION", "EOF"]) {
    const fault = refusal("tsp", text.replace(place, `FIXED_EDGES_SECTION\n1 2\n-1\n${place}`));
    expect(fault).toMatchObject({
      code: "unsupported-feature",
      message: expect.stringContaining("FIXED_EDGES_SECTION"),
    });
  }
});

test("faults name their line", () => {
  const text = points("EUC_2D", "0 0", "1 1", "2 0");
  expect(refusal("tsp", text.replace("3 2 0\n", ""))).toMatchObject({ code: "cut-short", line: 8 });
  expect(refusal("tsp", text.replace("3 2 0", "2 2 0"))).toMatchObject({ code: "duplicate-id", line: 8 });
  expect(refusal("tsp", text.replace("2 1 1", "2 1,5 1"))).toMatchObject({ code: "invalid-value", line: 7 });
  expect(refusal("tsp", text.replace(": TSP", ": CVRP"))).toMatchObject({
    code: "unsupported-feature",
    line: 2,
  });
  expect(refusal("mvc", text).code).toBe("wrong-format");
});

test("a tour file may have several cities a line", () => {
  expect(readTsplibTour("NAME : t\nTYPE : TOUR\nTOUR_SECTION\n1 3\n2\n-1\nEOF\n")).toEqual([1, 3, 2]);
});
