import fc from "fast-check";
import { expect, test } from "vitest";
import { placeLabels } from "../../../shared/drawing/labels.ts";
import { layOut } from "../../../shared/drawing/layout.ts";
import { PROBLEMS } from "../../../shared/problems/index.ts";
import { readInstance } from "../../../shared/solve/request.ts";

const layoutOf = (problem, body) => layOut(readInstance(problem, body));
const apart = ({ x, y }, u, v) => Math.hypot(x[u] - x[v], y[u] - y[v]);

function sceneFor(problem, body, solution, picks) {
  const input = readInstance(problem, body);
  const { lines, dots } = PROBLEMS[problem].contract.draw(layOut(input), solution, input, picks);
  return Object.fromEntries([...lines, ...dots].map(({ name, ends, nodes }) => [name, ends ?? nodes]));
}

test("a matrix of distances in the plane is drawn to scale", () => {
  const points = [
    [0, 0],
    [9, 1],
    [4, 7],
    [2, 3],
    [8, 8],
  ];
  const matrix = points.map(([x, y]) => points.map(([u, v]) => Math.hypot(x - u, y - v)));
  const layout = layoutOf("tsp", { matrix });
  const scale = apart(layout, 0, 1) / matrix[0][1];
  for (const [u, row] of matrix.entries()) {
    for (const [v, distance] of row.entries()) expect(apart(layout, u, v) / scale).toBeCloseTo(distance, 1);
  }
});

test("east is right and north is up, across the date line too", () => {
  const { x, y } = layoutOf("tsp", {
    points: [
      { lat: 59, lon: 179 },
      { lat: 61, lon: -179 },
    ],
  });
  expect(x[1] - x[0]).toBeCloseTo(1, 2);
  expect(y[1] - y[0]).toBe(2);
});

test("no two nodes of a graph share a place, whatever its loops, repeats and parts", () => {
  const edges = fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { minLength: 1, maxLength: 15 });
  fc.assert(
    fc.property(edges, (edges) => {
      const layout = layoutOf("mvc", { edges });
      for (let u = 0; u < layout.x.length; u++)
        for (let v = 0; v < u; v++) expect(apart(layout, u, v)).toBeGreaterThan(1);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a step of a replay is the solution among the picks so far", () => {
  const square = {
    points: [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ],
  };
  expect(sceneFor("tsp", square, [0, 1, 2, 3], [2, 0, 3])).toMatchObject({
    tour: [0, 2, 2, 3, 3, 0],
    "not visited": [1],
  });
  expect(sceneFor("tsp", { ...square, roundTrip: false }, [0, 1, 2, 3]).path).toEqual([0, 1, 1, 2, 2, 3]);
  const chain = {
    edges: [
      [0, 1],
      [1, 2],
      [2, 3],
    ],
  };
  expect(sceneFor("mvc", chain, [1, 2], [1])).toMatchObject({ "in the cover": [1], uncovered: [2, 3] });
  expect(sceneFor("maxcut", chain, [1, 3], [0, 1])).toMatchObject({ cut: [0, 1], "not placed": [2, 3] });
  const sets = {
    sets: [
      ["a", "b"],
      ["b", "c"],
    ],
  };
  expect(sceneFor("setcover", sets, [0, 1], [1])).toMatchObject({ "chosen set": [1], uncovered: [2] });
});

test("a label keeps off lines, and gives way rather than cover a dot or a label", () => {
  const around = { radius: 4, width: 200 };
  const [label] = placeLabels(["depot"], {
    ...around,
    dots: [[100, 100]],
    lines: [
      [
        [100, 100],
        [100, 0],
      ],
    ],
  });
  expect(label.y).toBeGreaterThan(100);
  const crowd = placeLabels(Array(9).fill("depot"), {
    ...around,
    dots: Array(9).fill([100, 100]),
    lines: [],
  });
  expect(crowd).toHaveLength(4);
  const grid = [0, -1, 1].flatMap((row) => [0, -1, 1].map((column) => [100 + 12 * column, 100 + 12 * row]));
  expect(placeLabels(["depot"], { ...around, dots: grid, lines: [] })).toEqual([]);
});
