import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { parseDecimal } from "../../../shared/formats/decimal.ts";
import { readInstance } from "../../../shared/solve/request.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { lines, read } from "./helpers.ts";

const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
const number = fc
  .oneof(fc.integer({ min: -99, max: 9999 }), fc.double({ min: -1e12, max: 1e12, noNaN: true }))
  .map((value) => value + 0);
const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });

const graphs = fc.integer({ min: 2, max: 8 }).chain((size) => {
  const pairs = upTo(size).flatMap((u) => upTo(u - 1).map((v) => [v, u]));
  return fc
    .tuple(fc.subarray(pairs, { minLength: 1 }), listOf(number, pairs.length))
    .map(([chosen, weights]) => ({ size, edges: chosen.map((pair, at) => [...pair, weights[at]]) }));
});
const pointLists = fc.array(fc.tuple(number, number), { minLength: 1, maxLength: 8 });
const matrices = fc.integer({ min: 2, max: 6 }).chain((size) => listOf(listOf(number, size), size));
const setSystems = fc
  .integer({ min: 1, max: 6 })
  .chain((size) =>
    fc
      .array(fc.tuple(fc.nat(99), fc.subarray(upTo(size), { minLength: 1 })), { minLength: 1, maxLength: 6 })
      .map((sets) => ({ size, sets })),
  );

const spaced = (rows) => rows.map((row) => row.join(" "));
const bothWays = (edges) =>
  edges.flatMap(([u, v, weight]) => [
    [u, v, weight],
    [v, u, weight],
  ]);
const sorted = (edges) => edges.map(String).sort();

/** Each kind of instance: its problem, a writer for each format, and what must survive the trip. */
const KINDS = {
  graph: {
    problem: "maxcut",
    values: graphs,
    expected: ({ edges }) => sorted(edges),
    found: ({ edges }) => sorted(edges),
    writers: {
      json: ({ edges }) => JSON.stringify({ edges }, null, 1),
      dimacs: ({ size, edges }) =>
        lines(`p edge ${size} ${edges.length}`, spaced(edges.map((edge) => ["e", ...edge]))),
      mtx: ({ size, edges }) =>
        lines(
          "%%MatrixMarket matrix coordinate real general",
          `${size} ${size} ${2 * edges.length}`,
          spaced(bothWays(edges)),
        ),
      metis: ({ size, edges }) =>
        lines(
          `${size} ${edges.length} 1`,
          spaced(
            upTo(size).map((node) => bothWays(edges).flatMap(([u, ...rest]) => (u === node ? rest : []))),
          ),
        ),
      gset: ({ size, edges }) => lines(`${size} ${edges.length}`, spaced(edges)),
      edgelist: ({ edges }) => lines(spaced(edges)),
      csv: ({ edges }) => lines("source,target,weight", edges.map(String)),
    },
  },
  points: {
    problem: "tsp",
    values: pointLists,
    expected: (points) => points,
    found: ({ points }) => points,
    writers: {
      json: (points) => JSON.stringify({ points }, null, 1),
      tsplib: (points) =>
        lines(
          `DIMENSION: ${points.length}`,
          "EDGE_WEIGHT_TYPE: EUC_2D",
          "NODE_COORD_SECTION",
          spaced(points.map((point, at) => [at + 1, ...point])),
        ),
      csv: (points) => lines("x,y", points.map(String)),
    },
  },
  matrix: {
    problem: "tsp",
    values: matrices,
    expected: (matrix) => matrix,
    found: ({ matrix }) => matrix,
    writers: {
      json: (matrix) => JSON.stringify({ matrix }, null, 1),
      tsplib: (matrix) =>
        lines(
          `DIMENSION: ${matrix.length}`,
          "EDGE_WEIGHT_FORMAT: FULL_MATRIX",
          "EDGE_WEIGHT_SECTION",
          spaced(matrix),
        ),
      csv: (matrix) =>
        lines(
          `,${upTo(matrix.length)}`,
          matrix.map((row, at) => `${at + 1},${row}`),
        ),
    },
  },
  sets: {
    problem: "setcover",
    values: setSystems,
    expected: ({ sets }) => sets.map(String),
    found: ({ sets, costs }) => sets.map((elements, set) => String([costs[set], elements])),
    writers: {
      json: ({ sets }) =>
        JSON.stringify({ sets: sets.map(([cost, elements]) => ({ cost, elements })) }, null, 1),
      csv: ({ sets }) =>
        lines(
          "set,element,cost",
          sets.flatMap(([cost, elements], set) => elements.map((element) => `s${set},${element},${cost}`)),
        ),
      orlib({ size, sets }) {
        const holders = upTo(size).map((element) =>
          upTo(sets.length).filter((set) => sets[set - 1][1].includes(element)),
        );
        return lines(
          spaced([
            [size, sets.length],
            sets.map(([cost]) => cost),
            ...holders.map((row) => [row.length, ...row]),
          ]),
        );
      },
    },
  },
};

/** Random numbers often look like mistakes. */
const accept = ["zero-distances", "zero-triangle", "zero-costs", "minus-one"];

const CASES = Object.entries(KINDS).flatMap(([kind, { writers, ...rest }]) =>
  Object.entries(writers).map(([format, write]) => ({ kind, format, write, ...rest })),
);

function isSound({ data, ids }) {
  const within = (indices, count) => indices.every((index) => index >= 0 && index < count);
  const finite = (...lists) => lists.every((list) => !list || list.every(Number.isFinite));
  if (data.kind === "points")
    return data.x.length === ids.count && data.y.length === ids.count && finite(data.x, data.y);
  if (data.kind === "matrix") return data.costs.length === ids.count ** 2 && !data.costs.some(Number.isNaN);
  if (data.kind === "sets")
    return (
      data.offsets[ids.count] === data.elements.length &&
      within(data.elements, data.elementCount) &&
      finite(data.costs)
    );
  return (
    data.nodeCount === ids.count &&
    within([...data.sources, ...data.targets], ids.count) &&
    finite(data.weights, data.nodeWeights)
  );
}

describe.each(CASES)("$kind as $format", ({ problem, values, format, write, expected, found }) => {
  test("survives the round trip with any line ends, and is never detected as something else", () => {
    const property = fc.property(
      values,
      fc.constantFrom("\n", "\r\n", "\r"),
      fc.boolean(),
      (value, lineEnd, marked) => {
        const body = Buffer.from((marked ? "\ufeff" : "") + write(value).replaceAll("\n", lineEnd));
        const named = read(problem, body, { format, accept });
        expect(found(named)).toEqual(expected(value));
        try {
          expect(read(problem, body, { accept })).toEqual(named);
        } catch (error) {
          if (error.code !== "ambiguous-format" || !["metis", "gset", "edgelist", "orlib"].includes(format))
            throw error;
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test("any ids survive CSV", () => {
  const id = fc.string({ unit: fc.constantFrom(...'ab1,;"\n é'), minLength: 1 }).map((text) => `x${text}x`);
  const property = fc.property(
    fc.uniqueArray(id, { minLength: 1 }),
    fc.constantFrom(",", ";", "\t"),
    (ids, delimiter) => {
      const text = Papa.unparse([["id", "x", "y"], ...ids.map((name) => [name, 1, 2])], { delimiter });
      expect(read("tsp", text).ids).toEqual(ids);
    },
  );
  fc.assert(property, { seed: 3 });
});

test("decimals are rounded as Number rounds them", () => {
  const digits = fc.stringMatching(/^[+-]?[0-9]{1,20}(\.[0-9]{0,25})?(e-?[0-9]{1,2})?$/, { size: "medium" });
  fc.assert(
    fc.property(digits, (text) => Object.is(parseDecimal(text), Number(text))),
    { seed: 4, numRuns: 2000 },
  );
  for (const text of ["", "-", ".", "1.2.3", "0x10", "Infinity", "1e", "1 2"])
    expect(parseDecimal(text)).toBeNaN();
});

test("ids that are long, wide or nearly equal are told apart as a Set tells them", () => {
  const tail = fc.string({ unit: fc.constantFrom("a", "\0", "š", "\u0261", '"', "\\"), maxLength: 5 });
  const id = fc.tuple(fc.constantFrom(0, 21, 98), tail).map(([length, end]) => "x".repeat(length) + end);
  const property = fc.property(fc.array(fc.tuple(id, id), { maxLength: 60, size: "max" }), (edges) => {
    const found = read("mvc", JSON.stringify({ edges }));
    expect(found.ids).toEqual([...new Set(edges.flat())]);
    expect(found.edges).toEqual(edges.map((edge) => [...edge, 1]));
  });
  fc.assert(property, { seed: 5 });
});

test("records with any values in any fields give a sound instance or a typed error", () => {
  const names =
    "id name x y lat lon location source target weight cost km oneway elements set demand required originIndex duration";
  const value = fc.oneof(
    fc.nat(3),
    fc.constantFrom("a", "1", "", null, true, [1, 2], [{ toString: 1 }], { lat: 1 }, 1e200),
  );
  const record = fc.dictionary(fc.constantFrom(...names.split(" ")), value, { maxKeys: 4 });
  const base = fc.constantFrom(
    {},
    { x: 1, y: 2 },
    { source: 0, target: 1 },
    { elements: [1] },
    { lat: 1, lon: 2 },
  );
  const wrappers = [
    (list) => list,
    ...["points", "edges", "sets"].map((key) => (list) => ({ [key]: list })),
    (nodes) => ({ nodes, edges: [[0, 1]] }),
    (list) => ({
      type: "FeatureCollection",
      features: list.map((properties) => ({
        properties,
        geometry: { type: "Point", coordinates: properties.location ?? [1, 2] },
      })),
    }),
  ];
  const options = fc.constantFrom(
    {},
    {},
    { setsAre: "columns" },
    { fields: { id: "name" } },
    { fields: { weight: "km" } },
    { ignore: ["id", "x", "source", "elements"] },
    { fields: { source: "none", element: "none", x: "none" } },
  );
  const property = fc.property(
    fc.constantFrom("tsp", "mvc", "maxcut", "setcover"),
    base,
    fc.array(record, { maxLength: 3 }),
    fc.constantFrom(...wrappers),
    options,
    (problem, common, list, wrap, given) => {
      try {
        return isSound(readInstance(problem, wrap(list.map((own) => ({ ...common, ...own }))), given));
      } catch (error) {
        if (!(error instanceof EdgewiseError)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 6, numRuns: 1500 });
});
