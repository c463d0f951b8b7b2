import * as tf from "@tensorflow/tfjs-core";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { pack } from "../../../node/colgen/pack.ts";
import { toTable } from "../../../shared/colgen/table.ts";
import { selectAnswerSchema, selectRequestSchema } from "../../../shared/columns/request/schemas.ts";
import { selectColumns } from "../../../shared/columns/select.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { randomSelector } from "./selectors.ts";

beforeAll(startNodeBackend);

const SELECTORS = [
  randomSelector({ seed: 1, gain: 3 }),
  randomSelector({ seed: 2, plain: true, gain: 3 }),
  randomSelector({ threshold: 1 }),
  randomSelector({ threshold: 0 }),
  randomSelector({ gain: 1e30 }),
];
const select = (body, models = SELECTORS[0]) => selectColumns(body, models, WORKER_LIMITS);
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 120 });

// Small whole numbers make ties, twins and cancelling rows common, and every reduced cost exact.
const whole = (min, max) => fc.integer({ min, max });
const columns = (rowCount, maxLength) =>
  fc.array(
    fc
      .tuple(
        whole(-3, 6),
        fc.array(fc.tuple(whole(0, rowCount - 1), whole(-1, 2)), { maxLength: 4 }),
        whole(0, 2),
      )
      .map(([cost, entries, value]) => ({
        cost,
        rows: entries.map(([row]) => row),
        coefs: entries.map(([, coef]) => coef),
        value,
      })),
    { maxLength, size: "max" },
  );
const requests = whole(1, 6).chain((rowCount) => {
  const perRow = (item) => fc.array(item, { minLength: rowCount, maxLength: rowCount });
  return fc.record(
    {
      duals: perRow(whole(-2, 5)),
      candidates: columns(rowCount, 30),
      master: columns(rowCount, 8),
      rhs: perRow(whole(0, 3)),
      senses: perRow(fc.constantFrom("=", ">=", "<=")),
      sense: fc.constantFrom("min", "max"),
      tolerance: fc.constantFrom(1e-6, 1.5),
      maxColumns: whole(1, 5),
      method: fc.constantFrom("best", "best", "classical"),
    },
    { requiredKeys: ["duals", "candidates", "tolerance"] },
  );
});
const selectors = whole(0, SELECTORS.length - 1);

const dense = ({ rows, coefs }, { duals }) =>
  duals.map((_, row) => rows.reduce((sum, own, at) => sum + (own === row ? coefs[at] : 0), 0));
const gain = (column, request) =>
  (request.sense === "max" ? 1 : -1) *
  dense(column, request).reduce((cost, coef, row) => cost - coef * request.duals[row], column.cost);
const mapColumns = (request, change) => ({
  ...request,
  candidates: request.candidates.map(change),
  master: request.master?.map(change),
});

describe("under any weights", () => {
  test("the best improving candidate comes first, and only improving first copies follow", () => {
    check(requests, selectors, (request, which) => {
      const answer = selectAnswerSchema.parse(select({ ...request, advise: true }, SELECTORS[which]));
      const { selected, scores } = answer;
      const gains = request.candidates.map((column) => gain(column, request));
      const keys = request.candidates.map((column) => String([column.cost, dense(column, request)]));
      const best = Math.max(...gains);
      expect(selected[0]).toBe(best > request.tolerance ? gains.indexOf(best) : undefined);
      expect(selected.length).toBeLessThanOrEqual(request.maxColumns ?? 30);
      expect(new Set(selected).size).toBe(selected.length);
      for (const column of selected) {
        expect(gains[column]).toBeGreaterThan(request.tolerance);
        expect(keys.indexOf(keys[column])).toBe(column);
      }
      expect(scores).toHaveLength(gains.length);
      expect(scores.every((score) => score >= 0 && score <= 1)).toBe(true);
      const inOrder = selected.map((column) => scores[column]);
      expect(inOrder).toEqual(inOrder.toSorted((a, b) => b - a));
      expect(answer.model === null).toBe(request.method === "classical" || selected.length === 0);
      const sign = request.sense === "max" ? -1 : 1;
      request.senses?.forEach((sense, row) => {
        const allowed = { "=": 0, ">=": sign, "<=": -sign }[sense];
        expect(allowed * answer.pricingDuals[row] < 0).toBe(false);
      });
    });
  });

  test("the unit of cost does not matter", () => {
    check(requests, whole(0, 3), fc.constantFrom(1e-9, 0.3, 7, 1e11), (request, which, factor) => {
      const scaled = {
        ...mapColumns(request, (column) => ({ ...column, cost: factor * column.cost })),
        duals: request.duals.map((dual) => factor * dual),
        tolerance: factor * request.tolerance,
      };
      expect(select(scaled, SELECTORS[which])).toEqual(select(request, SELECTORS[which]));
    });
  });

  test("the table form, packed or not, and counting from 1, give the same answer", () => {
    check(requests, (request) => {
      const answer = select({ ...request, advise: true });
      const fromOne = mapColumns(request, (column) => ({
        ...column,
        rows: column.rows.map((row) => row + 1),
      }));
      const asTables = (encode) => {
        const [candidates, master] = [fromOne.candidates, fromOne.master ?? []]
          .map((columns) => toTable(columns, (numbers) => numbers))
          .map(({ costs, starts, rows, coefs, values }) => ({
            costs: encode(costs),
            starts: encode(starts.map((start) => start + 1)),
            rows: encode(rows),
            coefs: coefs && encode(coefs),
            values: values && encode(values),
          }));
        return { ...request, duals: encode(Float64Array.from(request.duals)), candidates, master };
      };
      for (const body of [fromOne, asTables((numbers) => [...numbers]), asTables(pack)]) {
        expect(select({ ...selectRequestSchema.parse(body), advise: true, indexBase: 1 })).toEqual({
          ...answer,
          selected: answer.selected.map((column) => column + 1),
        });
      }
    });
  });

  test("extreme but finite numbers give a finite answer, and no tensor is left behind", () => {
    select({ duals: [1], candidates: [{ cost: 0, rows: [0] }] });
    const tensors = tf.memory().numTensors;
    const extreme = fc.constantFrom(1e-300, 1e-150, 1e150);
    check(requests, extreme, extreme, (request, costs, coefs) => {
      const change = (column) => ({
        ...column,
        cost: costs * column.cost,
        coefs: column.coefs.map((coef) => coefs * coef),
        value: column.value * 1e200,
      });
      const first = select({ ...mapColumns(request, change), advise: true, tolerance: 0 });
      selectAnswerSchema.parse(first);
      selectAnswerSchema.parse(select({ ...request, advise: true, state: first.state }));
    });
    expect(tf.memory().numTensors).toBe(tensors);
  });
});

test("the caller's reduced costs count, even between columns that look alike", () => {
  const twin = { cost: 5, rows: [0] };
  const candidates = [
    { ...twin, id: "a", reducedCost: 1 },
    { ...twin, id: 7, reducedCost: -2 },
  ];
  expect(select({ duals: [1], candidates })).toMatchObject({ selected: [1], ids: [7] });
});

test("the look-ahead alone answers a request too large for the network", () => {
  const body = { duals: [2, 2], candidates: [{ cost: 1, rows: [0] }] };
  const answer = selectColumns(body, SELECTORS[0], { ...WORKER_LIMITS, learnedNodes: 2 });
  expect(answer).toMatchObject({ selected: [0], model: null });
});

test("a master with no rows is answered", () => {
  const answer = select({ duals: [], candidates: [{ cost: -1, rows: [] }], advise: true });
  expect(answer).toMatchObject({ selected: [0], pricingDuals: [] });
});

test("the look-ahead prefers columns that fit together to more of the same", () => {
  const alike = [0, 1, 2, 3, 4, 5].map((step) => ({ cost: 1 + step / 100, rows: [0, 1, 2] }));
  const candidates = [...alike, { cost: 2, rows: [3, 4, 5] }];
  const { selected } = select({ duals: [1, 1, 1, 1, 1, 1], candidates, method: "classical", maxColumns: 2 });
  expect(selected).toEqual([0, 6]);
});

test("a model trained with the caller's features reads them, and demands them", () => {
  const models = randomSelector({ ownFeatures: 1, gain: 3 });
  const request = (features) => ({
    duals: [3],
    candidates: [1, 2].map((cost) => ({ cost, rows: [0], features })),
  });
  expect(select(request([5]), models).scores).not.toEqual(select(request([-5]), models).scores);
  expect(() => select(request(undefined), models)).toThrow(/trained with 1/);
  expect(select(request([5]))).toEqual(select(request(undefined)));
});

test("an unknown model is refused with the names of the known", () => {
  expect(() => select({ duals: [], candidates: [], model: "mvc" })).toThrow(/Loaded: columns/);
});
