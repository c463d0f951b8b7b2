import { expect, test } from "vitest";
import { parseRequest, readRequest } from "../../../shared/columns/request/read.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";

const valid = { duals: [1, 2], candidates: [{ cost: 1, rows: [0] }] };
const withColumn = (fields) => ({ candidates: [valid.candidates[0], { cost: 1, rows: [0, 1], ...fields }] });
const withTable = (fields) => ({ candidates: { costs: [1, 1], starts: [0, 1, 2], rows: [0, 1], ...fields } });
const packed = (type, { buffer }) => ({ type, base64: Buffer.from(buffer).toString("base64") });

function faultOf(body, limits = WORKER_LIMITS) {
  try {
    readRequest(body, limits);
  } catch (error) {
    return error;
  }
}

test.each([
  ["/duals", { duals: undefined }],
  ["/duals/1", { duals: [1, Number.NaN] }],
  ["/duals/0", { duals: [null, 1] }],
  ["/candidates", { candidates: "none" }],
  ["/candidates/0", { candidates: [null] }],
  ["/candidates/1/cost", withColumn({ cost: "1" })],
  ["/candidates/1/cost", withColumn({ cost: undefined })],
  ["/candidates/1/cost", withColumn({ coefs: [1e308, 1e308] })],
  ["/candidates/1/rows", withColumn({ rows: 1 })],
  ["/candidates/1/rows/1", withColumn({ rows: [0, 2] })],
  ["/candidates/1/rows/0", withColumn({ rows: [-1] })],
  ["/candidates/1/rows/0", withColumn({ rows: [0.5] })],
  ["/candidates/1/rows/0", withColumn({ rows: [2 ** 32] })],
  ["/candidates/0/rows/0", { indexBase: 1 }],
  ["/candidates/1/coefs", withColumn({ coefs: [1] })],
  ["/candidates/1/coefs/1", withColumn({ coefs: [1, Number.POSITIVE_INFINITY] })],
  ["/candidates/1/coef", withColumn({ coef: [1, 1] })],
  ["/candidates/1/reducedCost", withColumn({ reducedCost: Number.NaN })],
  ["/candidates/1/upper", withColumn({ upper: -1 })],
  ["/candidates/1/id", withColumn({ id: {} })],
  ["/candidates/0/features", withColumn({ features: [1] })],
  ["/candidates/starts", withTable({ starts: [0, 1] })],
  ["/candidates/starts/0", withTable({ starts: [1, 1, 2] })],
  ["/candidates/starts/1", withTable({ starts: [0, 3, 2] })],
  ["/candidates/starts/2", withTable({ starts: [0, 1, 1] })],
  ["/candidates/rows/1", withTable({ rows: [0, 2] })],
  ["/candidates/costs/1", withTable({ costs: [0, null] })],
  ["/candidates/ids", withTable({ ids: ["a"] })],
  ["/candidates/rows/1", withTable({ rows: packed("int16", Int16Array.of(0, 2)) })],
  ["/candidates/rows/1", withTable({ rows: packed("float64", Float64Array.of(0, 0.5)) })],
  ["/candidates/costs/0", withTable({ costs: packed("float64", Float64Array.of(Number.NaN, 1)) })],
  ["/candidates/coefs", withTable({ coefs: packed("int8", Int8Array.of(1)) })],
  ["/duals/type", { duals: packed("toString", Float64Array.of(1, 2)) }],
  ["/duals/base64", { duals: packed("float64", Int16Array.of(1, 2)) }],
  ["/duals/base64", { duals: { type: "int8", base64: "A?==" } }],
  ["/duals/shape", { duals: { ...packed("int8", Int8Array.of(1, 2)), shape: [2] } }],
  ["/master/0/value", { master: [{ cost: 1, rows: [0], value: "1" }] }],
  ["/rhs", { rhs: [1] }],
  ["/senses/1", { senses: ["=", ">"] }],
  ["/rhsUpper/1", { rhs: [1, 1], senses: ["=", "range"] }],
  ["/rhsUpper/1", { rhs: [1, 1], senses: ["=", "range"], rhsUpper: [null, 0] }],
  ["/convexity/1", { convexity: [1, 2] }],
  ["/convexity/1", { convexity: [1, 1] }],
  ["/pricedAt", { pricedAt: [1] }],
  ["/pricedAt", { exactPricing: true, convexity: [1], rhs: [1, 1], senses: ["=", "="] }],
  ["/candidates/1/upper", withColumn({ lower: 2, upper: 1 })],
  ["/candidates/1/removable", withColumn({ removable: "yes" })],
  ["/maxColumns", { maxColumns: 0 }],
  ["/tolerance", { tolerance: -1 }],
  ["/version", { version: 2 }],
  ["/max~1columns", { "max/columns": 3 }],
])("points at %s", (pointer, change) => {
  expect(faultOf({ ...valid, ...change })).toMatchObject({ kind: "invalid", place: { pointer } });
});

test("Python's bare NaN and Infinity are pointed at, except as an upper bound", () => {
  const pointerOf = (duals) =>
    faultOf(
      parseRequest(
        `{"duals": ${duals}, "candidates": [{"cost": 1, "rows": [], "upper": Infinity}]}`,
        WORKER_LIMITS,
      ),
    )?.place.pointer;
  expect(["[1, NaN]", "[-Infinity,NaN]", "[1]"].map(pointerOf)).toEqual(["/duals/1", "/duals/0", undefined]);
});

test("limits count the master too", () => {
  const body = { ...valid, master: [{ cost: 1, rows: [0, 1] }] };
  expect(faultOf(body, { ...WORKER_LIMITS, nonZeros: 3 })).toBeUndefined();
  expect(faultOf(body, { ...WORKER_LIMITS, nonZeros: 2 })).toMatchObject({ kind: "limit" });
  expect(faultOf(body, { ...WORKER_LIMITS, nodes: 1 })).toMatchObject({ kind: "limit" });
  expect(faultOf(body, { ...WORKER_LIMITS, masterSize: 2 })).toMatchObject({ kind: "limit" });
});

test("repeated rows add up, zeros go, and null stands for an absent field", () => {
  const column = { cost: 9, rows: [0, 1, 0, 1], coefs: [1, 1, -1, 2], reducedCost: null };
  const body = { duals: Float64Array.of(1, 2), candidates: [column, { cost: 1, rows: [1, 0] }], state: null };
  const { rows, coefs, reducedCosts } = readRequest(body, WORKER_LIMITS).iteration.candidates;
  expect([[...rows], [...coefs], [...reducedCosts]]).toEqual([
    [1, 1, 0],
    [3, 1, 1],
    [3, -2],
  ]);
});
