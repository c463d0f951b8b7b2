import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { readModelFor } from "../../../node/models.ts";
import { predictFirstDuals } from "../../../shared/columns/network/first-duals.ts";
import { shapeOf } from "../../../shared/columns/network/predict.ts";
import { selectColumns } from "../../../shared/columns/select.ts";
import { bipartiteForward } from "../../../shared/nn/bipartite.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { Random } from "../../../shared/support/random.ts";
import { lossAndGradients } from "../../../trainer/runtime/gradients.ts";
import { addEverything, play } from "../../../trainer/selector/episode.ts";
import { fitFirstDuals } from "../../../trainer/selector/fit-first-duals.ts";
import { indexLog, readLine } from "../../../trainer/selector/log.ts";
import { lossOf } from "../../../trainer/selector/loss.ts";
import { measure } from "../../../trainer/selector/metrics.ts";
import { replayOf } from "../../../trainer/selector/replay.ts";
import { labelGeneratedRun, playRun } from "../../../trainer/selector/runs.ts";
import { trainSelector } from "../../../trainer/selector/train.ts";
import { randomSelector } from "../../shared/columns/selectors.ts";

const folder = mkdtempSync(join(tmpdir(), "edgewise-imitation-"));
const smallRun = (seed) => ({ family: "vrptw", size: 25, seed, advised: true, model: null });
const logged = [];

function saved(text) {
  const file = join(folder, "log.jsonl");
  writeFileSync(file, text);
  return file;
}

beforeAll(async () => {
  await startNodeBackend();
  for (const instance of [1, 2, 3]) {
    const onIteration = ({ request }) => logged.push({ ...request, instance });
    await playRun(smallRun(instance), { features: true, onIteration });
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the gradient of the loss agrees with finite differences", async () => {
  const { architecture, parameters } = randomSelector({ gain: 1.5 }).get("columns");
  const [, example] = await labelGeneratedRun(smallRun(3), architecture);
  const forward = (tensors) => bipartiteForward(example.graph, shapeOf(architecture), tensors);
  const evaluate = () => lossAndGradients(parameters, forward, lossOf(example, 5));
  const { gradients } = evaluate();
  for (const [name, { values }] of Object.entries(parameters)) {
    const sizes = gradients[name].map(Math.abs);
    const at = sizes.indexOf(Math.max(...sizes));
    const [low, high] = [-1e-4, 2e-4].map((step) => {
      values[at] += step;
      return evaluate().loss;
    });
    values[at] -= 1e-4;
    expect((high - low) / 2e-4 / gradients[name][at], name).toBeCloseTo(1, 0.7);
  }
});

test("a selector that takes everything has full recall and a balanced accuracy of a half", async () => {
  const model = randomSelector({ gain: 0 }).get("columns");
  const examples = await labelGeneratedRun(smallRun(3), model.architecture);
  const labels = examples.flatMap((example) => [...example.labels]);
  const precision = labels.filter(Boolean).length / labels.length;
  const expected = { recall: 1, trueNegativeRate: 0, precision, balancedAccuracy: 0.5, dualError: 1 };
  expect(measure(model, examples)).toEqual(expected);
});

test.each(["\r\n", "\r", "\n"])(
  "a log may have a byte order mark, blank lines, interleaved runs and %j",
  async (end) => {
    const lines = [logged[0], logged.at(-1), logged[1]].map((request) => JSON.stringify(request));
    const file = saved(`\uFEFF${lines.join(end + end)}`);
    const { runs, featureCount } = await indexLog(file);
    expect(featureCount).toBe(2);
    expect(runs.map((run) => run.lines.map(({ number }) => number))).toEqual([[1, 5], [3]]);
    expect([...(await readLine(file, runs[0].lines[1])).iteration.duals]).toEqual(JSON.parse(lines[2]).duals);
  },
);

test.each([
  ["/rhs", { rhs: undefined }],
  ["/instance", { instance: undefined }],
  ["/version", { version: 2 }],
  ["/candidates", { candidates: [{ cost: 1, rows: [] }] }],
])("a fault in a log names its line and %s", async (pointer, change) => {
  const file = saved([logged[0], { ...logged[1], ...change }].map((line) => JSON.stringify(line)).join("\n"));
  await expect(indexLog(file)).rejects.toMatchObject({ place: { line: 2, pointer } });
});

const optionsFor = (lines) => ({
  log: saved(lines.map((line) => JSON.stringify(line)).join("\n")),
  shards: join(folder, "shards"),
  ...{ plain: false, minutes: 5, seed: 0, processes: 1, command: "test" },
});

test("training on a log learns, is judged on a run held out, and labels nothing twice", async () => {
  const options = optionsFor(logged);
  const written = () =>
    readdirSync(options.shards).map((name) => statSync(join(options.shards, name)).mtimeMs);
  const { content, tallies } = await trainSelector(options);
  expect(content.architecture.ownFeatures).toBe(2);
  expect(content.card.trainingData).toMatch(/of 2 runs.* 1 runs held out/);
  expect(content.card.validation.balancedAccuracy).toBeGreaterThan(0.65);
  expect(Object.keys(tallies)).toEqual(["trained", "shipped", "everything"]);
  expect(tallies.shipped.pivots).toBeLessThan(tallies.everything.pivots);
  const before = written();
  await trainSelector({ ...options, minutes: 0.001 });
  expect(written()).toEqual(before);
}, 120_000);

test("a replay ends at the logged run's optimum", async () => {
  const file = optionsFor(logged).log;
  const replay = await replayOf(file, (await indexLog(file)).runs[0].lines);
  expect((await play(replay, addEverything)).objective).toBeCloseTo(
    (await playRun(smallRun(1))).objective,
    5,
  );
});

test("the starting weights are kept when nothing beats them", async () => {
  // One improving column leaves nothing to choose, so no weights can do better.
  const master = [{ cost: 5, rows: [0], value: 1 }];
  const line = { duals: [5], rhs: [1], senses: ["="], master, candidates: [{ cost: 1, rows: [0] }] };
  const start = await readModelFor("columns", "columns");
  const { content, keptStart } = await trainSelector({
    ...optionsFor([1, 2].map((instance) => ({ ...line, instance }))),
    start,
    control: true,
  });
  expect(keptStart).toBe(true);
  for (const [name, tensor] of Object.entries(start.parameters))
    expect(content.parameters[name]).toEqual(tensor);
});

test("first duals are learned from the rows' features, and place the first centre", async () => {
  const rowsOf = (sizes) => ({
    rowFeatures: sizes.map((size) => [size]),
    ending: sizes.map((size) => 100 + 3 * size),
  });
  const first = fitFirstDuals([rowsOf([10, 20, 30, 50]), rowsOf([15, 40, 60])], 1, new Random(1));
  const { architecture, parameters, ...rest } = randomSelector({ gain: 0 }).get("columns");
  const model = {
    ...rest,
    architecture: { ...architecture, rowFeatures: 1 },
    parameters: { ...parameters, ...first },
  };
  const master = [0, 1].map((row) => ({ cost: 5000, rows: [row], value: 1 }));
  const body = { duals: [5000, 5000], master, rhs: [1, 1], candidates: [], advise: true };
  const advised = (extra) =>
    selectColumns({ ...body, ...extra }, new Map([["columns", model]]), NODE_LIMITS).pricingDuals;
  const predicted = predictFirstDuals(model, Float32Array.of(25, 45));
  expect([...predicted].map((dual) => Math.round(dual / 5))).toEqual([35, 47]);
  expect(advised({ rowFeatures: [[25], [45]] })[0]).toBeLessThan(0.8 * advised({})[0]);
  expect(() =>
    advised({
      rowFeatures: [
        [1, 2],
        [3, 4],
      ],
    }),
  ).toThrow(/trained with 1/);
});
