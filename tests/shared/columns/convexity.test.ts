import { describe, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { loadModels } from "../../../node/models.ts";
import { readRequest } from "../../../shared/columns/request/read.ts";
import { selectColumns } from "../../../shared/columns/select.ts";
import { findConvexity } from "../../../shared/columns/stabilise/convexity.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { randomMaster, solveNode } from "./caller.ts";
import { randomSelector } from "./selectors.ts";

await startNodeBackend();
const shipped = await loadModels();
const askWith = (models) => (body) => selectColumns(body, models, WORKER_LIMITS);
const ask = askWith(shipped);
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1);
const freshRun = ({ fixed }) => ({ columns: [...fixed] });

test.each([
  ["the new fields", ask, {}],
  ["a maximisation", ask, { sign: -1 }],
  ["only the first release's fields", ask, { told: false }],
  ["senseless weights", askWith(randomSelector({ gain: 30, control: true })), {}],
  [
    "a state that is lost every other round",
    (body) => ask({ ...body, state: body.master.length % 2 ? body.state : "?" }),
    { forgets: true },
  ],
])("with %s, runs end at the LP optimum, which no bound passes", (_, asker, options) => {
  for (const seed of seeds(15)) {
    const problem = randomMaster(seed);
    solveNode(problem, freshRun(problem), asker, options);
  }
});

test("most rounds go without a solve, columns are dropped, and the bound closes in", () => {
  const runs = seeds(15)
    .map(randomMaster)
    .map((problem) => {
      const run = freshRun(problem);
      const seen = solveNode(problem, run, (body) => ask({ ...body, method: "classical" }));
      // A run ends without sending its last pricing, which found nothing. That one closes the gap.
      const { convexity, senses, rhs, rhsUpper } = problem;
      const last = ask({
        ...{ duals: seen.lastDuals, pricedAt: seen.lastDuals, candidates: [], master: run.columns },
        ...{ convexity, senses, rhs, rhsUpper, exactPricing: true, advise: true, state: run.answer.state },
      });
      return { ...seen, lastBound: last.bound };
    });
  const total = (name) => runs.reduce((sum, run) => sum + run[name], 0);
  expect(total("unsolved")).toBeGreaterThan(total("solves"));
  expect(total("dropped")).toBeGreaterThan(0);
  for (const { bound, lastBound, optimum } of runs) {
    expect(bound).toBeGreaterThan(-Infinity);
    expect(lastBound).toBeCloseTo(optimum, 3);
  }
});

test("columns are known by their content, so the master may be reordered", () => {
  const reversed = (body) => {
    const answer = ask({ ...body, master: body.master.toReversed() });
    return { ...answer, drop: answer.drop.map((at) => body.master.length - 1 - at) };
  };
  const runs = seeds(6)
    .map(randomMaster)
    .map((problem) => solveNode(problem, freshRun(problem), reversed));
  expect(runs.some(({ dropped }) => dropped > 0)).toBe(true);
});

test("unnamed convexity rows are found at either end, and not where there are none", () => {
  const found = (rowsOfColumns) => {
    const candidates = rowsOfColumns.map((rows) => ({ cost: 1, rows }));
    const body = { duals: [0, 0, 0, 0], rhs: [1, 1, 1, 1], senses: ["=", "=", "=", "="], candidates };
    const { iteration } = readRequest(body, WORKER_LIMITS);
    return findConvexity(iteration, iteration.sides, new Uint8Array(0))?.join();
  };
  expect(found([[0, 1, 2], [3, 1], [2]])).toBe("2,3");
  expect(found([[0, 2, 3], [1, 2], [0]])).toBe("0,1");
  expect(
    found([
      [0, 1],
      [1, 2],
      [0, 2],
    ]),
  ).toBeUndefined();
});

describe("one state serves a whole tree, and a child's bound never reaches its sibling", () => {
  const branches = {
    "a row's side": (root, tight) => ({
      ...root,
      rhs: root.rhs.with(0, tight ? 40 : 1),
      rhsUpper: root.rhsUpper.with(0, tight ? 40 : 1),
    }),
    "a fixed variable's bound": (root, tight) => {
      root.fixed[0].lower = tight ? 3 : 0;
      return root;
    },
    "a cut": (root, tight) => {
      const row = root.senses.length;
      // The cut is on a new row, which one old column enters.
      Object.assign(root.fixed[0], { rows: [0, row], coefs: [1, tight ? 1 : 1000] });
      return {
        ...root,
        senses: [...root.senses, ">="],
        rhs: [...root.rhs, 4],
        rhsUpper: [...root.rhsUpper, 4],
      };
    },
  };

  test.each(Object.keys(branches))("%s", (name) => {
    for (const seed of seeds(6)) {
      const root = randomMaster(seed);
      const run = freshRun(root);
      solveNode(root, run, ask);
      for (const tight of [true, false]) {
        // A smaller master makes each node need pricing of its own.
        run.columns = [...root.fixed];
        solveNode(branches[name](root, tight), run, ask);
      }
    }
  });

  test("branching inside the pricer, with newNode", () => {
    for (const seed of seeds(6)) {
      const root = randomMaster(seed);
      const run = freshRun(root);
      solveNode({ ...root, subproblems: root.subproblems.map((columns) => columns.slice(0, 4)) }, run, ask);
      solveNode(root, run, ask, { first: { newNode: true } });
    }
  });
});

describe("one subproblem and one linking row", () => {
  const master = [{ cost: 10, rows: [1], value: 1 }];
  const body = {
    ...{ duals: [0, 10], pricedAt: [0, 10], rhs: [1, 1], senses: ["<=", "="], convexity: [1], master },
    ...{
      candidates: [{ cost: 4, rows: [0, 1], coefs: [2, 1] }],
      exactPricing: true,
      skipSolves: true,
      advise: true,
    },
  };

  test("the bound adds each subproblem's best reduced cost, or the tolerance if it sent none", () => {
    expect(ask(body).bound).toBe(4);
    expect(ask({ ...body, candidates: [], tolerance: 0.25 })).toMatchObject({
      bound: 9.75,
      selected: [],
      next: "solve",
    });
  });

  test("there is no bound where an unbounded variable improves, or a dual has the wrong sign", () => {
    const fixed = { cost: 1, rows: [0], coefs: [-1] };
    expect(ask({ ...body, pricedAt: [-2, 10], master: [...master, fixed] }).bound).toBeNull();
    expect(ask({ ...body, pricedAt: [-2, 10], master: [...master, { ...fixed, upper: 3 }] }).bound).toBe(3);
    expect(ask({ ...body, pricedAt: [1, 10] }).bound).toBeNull();
  });

  test("a row with no finite side takes no part", () => {
    const answer = ask({ ...body, senses: [">=", "="], rhs: [-1e20, 1] });
    expect([answer.bound, answer.pricingDuals[0]]).toEqual([4, 0]);
  });

  test("an unreadable state gets a solve and no drop", () => {
    expect(ask(body).next).toBe("price");
    expect(ask({ ...body, state: "AAAA" })).toMatchObject({ next: "solve", drop: [] });
  });

  test("a Farkas ray ignores costs, and keeps the state's centre", () => {
    const { state } = ask({ ...body, candidates: [] });
    const candidates = [
      { cost: 900, rows: [1] },
      { cost: -900, rows: [0] },
    ];
    const answer = ask({ ...body, state, duals: [-1, 1], candidates, farkas: true, newNode: true });
    expect(answer).toMatchObject({
      selected: [0],
      pricingDuals: [0, 10],
      next: "solve",
      blend: 0,
      drop: [],
      bound: null,
    });
  });
});
