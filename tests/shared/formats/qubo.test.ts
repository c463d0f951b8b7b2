import { expect, test } from "vitest";
import { openBody } from "../../../shared/formats/body.ts";
import { readQubo } from "../../../shared/formats/qubo.ts";
import { readOpenBody } from "../../../shared/formats/read-instance.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { faultOf } from "./helpers.ts";

function readModel(body, options = {}) {
  const opened = openBody(body, WORKER_LIMITS, { optionNames: ["offset", "vartype"] });
  const needs = { shape: "graph", weights: "edges", loops: true };
  return readOpenBody(needs, opened, { ...opened.options, ...options }, WORKER_LIMITS, readQubo);
}

/** The energy at each setting of two variables: low and low, high and low, low and high, high and high. */
function energies(body, options) {
  const { data, vartype, offset } = readModel(body, options);
  const low = vartype === "spin" ? -1 : 0;
  return [0, 1, 2, 3].map((bits) => {
    const value = (variable) => ((bits >> variable) & 1 ? 1 : low);
    return [...data.sources].reduce((sum, u, term) => {
      const v = data.targets[term];
      return sum + (data.weights?.[term] ?? 1) * value(u) * (u === v ? 1 : value(v));
    }, offset);
  });
}

const dimod = {
  type: "BinaryQuadraticModel",
  variable_labels: [["a", 1], "b"],
  variable_type: "BINARY",
  offset: 0,
  linear_biases: [-1, -2],
  quadratic_biases: [6],
  quadratic_head: [0],
  quadratic_tail: [1],
};

// biome-ignore format: one body a line
test.each([
  ["lists", { linear: [["a", -1], ["b", -2]], quadratic: [["a", "b", 2], ["b", "a", 4]] }],
  ["an object of linear terms", { linear: { a: -1, b: -2 }, quadratic: [["a", "b", 6]] }],
  ["squares", { quadratic: [[0, 0, -1], [1, 1, -2], [0, 1, 6]] }],
  ["a matrix", { matrix: [[-1, 2], [4, -2]] }],
  ["dimod's JSON", JSON.stringify(dimod)],
  ["COO", "# vartype=BINARY\n0 0 -1.000000\n0 1 6.000000\n1 1 -2.000000\n"],
  ["Biq Mac's form, which counts a pair twice", { text: "2 3\n1 1 -1\n1 2 3\n2 2 -2\n", format: "biqmac" }],
])("one QUBO from %s", (_, body) => {
  expect(energies(body)).toEqual([0, -1, -2, 3]);
});

test("a spin's square is a constant, and a loop in COO is linear", () => {
  const squared = { vartype: "spin", offset: 1, linear: [[0, 1]], quadratic: [[1, 1, 5]] };
  expect(energies(squared)).toEqual([5, 7, 5, 7]);
  expect(energies("# vartype=SPIN\n0 0 1\n0 1 2\n")).toEqual([1, -1, -3, 3]);
});

test.each([
  ["2 1\n1 2 3\n", {}, "biqmac"],
  ["# vartype=SPIN\n0 1 2\n", { vartype: "binary" }, "spin"],
  [{ ...dimod, quadratic_tail: [2] }, {}, "no position"],
  [{ quadratic: [["a", "b"]] }, {}, "[u, v, J]"],
  [{ edges: [] }, {}, '"edges"'],
])("%j with %j is refused", (body, options, words) => {
  expect(faultOf(() => readModel(body, options)).message).toContain(words);
});
