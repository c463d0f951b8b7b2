import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { shapeOf } from "../../../shared/columns/network/predict.ts";
import { bipartiteForward } from "../../../shared/nn/bipartite.ts";
import { lossAndGradients } from "../../../trainer/runtime/gradients.ts";
import { indexLog, readLine } from "../../../trainer/selector/log.ts";
import { lossOf } from "../../../trainer/selector/loss.ts";
import { measure } from "../../../trainer/selector/metrics.ts";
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

test("a log may have a byte order mark, CRLF, blank lines and interleaved runs", async () => {
  const lines = [logged[0], logged.at(-1), logged[1]].map((request) => JSON.stringify(request));
  const file = saved(`\uFEFF${lines.join("\r\n\r\n")}`);
  const { runs, featureCount } = await indexLog(file);
  expect(featureCount).toBe(2);
  expect(runs.map((run) => run.lines.map(({ number }) => number))).toEqual([[1, 5], [3]]);
  expect([...(await readLine(file, runs[0].lines[1])).iteration.duals]).toEqual(JSON.parse(lines[2]).duals);
});

test.each([
  ["/rhs", { rhs: undefined }],
  ["/instance", { instance: undefined }],
  ["/version", { version: 2 }],
  ["/candidates", { candidates: [{ cost: 1, rows: [] }] }],
])("a fault in a log names its line and %s", async (pointer, change) => {
  const file = saved([logged[0], { ...logged[1], ...change }].map((line) => JSON.stringify(line)).join("\n"));
  await expect(indexLog(file)).rejects.toMatchObject({ place: { line: 2, pointer } });
});

test("training on a log learns, holds out a whole run, and labels nothing twice", async () => {
  const shards = join(folder, "shards");
  const log = saved(logged.map((line) => JSON.stringify(line)).join("\n"));
  const options = { log, shards, plain: false, minutes: 5, seed: 0, processes: 1, command: "test" };
  const written = () => readdirSync(shards).map((name) => statSync(join(shards, name)).mtimeMs);
  const { architecture, card } = await trainSelector(options);
  expect(architecture.ownFeatures).toBe(2);
  expect(card.trainingData).toMatch(/of 2 runs.* 1 runs held out/);
  expect(card.validation.balancedAccuracy).toBeGreaterThan(0.65);
  const before = written();
  await trainSelector({ ...options, minutes: 0.001 });
  expect(written()).toEqual(before);
}, 120_000);
