/** The fixtures were written by the first release, and must go on working. */
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startNodeBackend } from "../../../node/backend.ts";
import { readModel } from "../../../node/models.ts";
import { decodeState } from "../../../shared/columns/stabilise/state.ts";
import { measure } from "../../../trainer/selector/metrics.ts";
import { playRun } from "../../../trainer/selector/runs.ts";
import { readShard } from "../../../trainer/selector/shards.ts";
import { trainSelector } from "../../../trainer/selector/train.ts";

const fixtures = join(import.meta.dirname, "fixtures");
const log = join(fixtures, "iterations.jsonl");
await startNodeBackend();
const model = await readModel(join(fixtures, "my-columns.safetensors"));

test("a model without a control layer serves a run to its optimum", async () => {
  const run = { family: "cutting", size: 20, seed: 1, advised: true };
  expect((await playRun({ ...run, model })).objective).toBeCloseTo(
    (await playRun({ ...run, model: null })).objective,
    6,
  );
});

test("a logged state still gives its centre", () => {
  const { state, duals } = JSON.parse(readFileSync(log, "utf8").split("\n")[1]);
  expect(decodeState(state).centre).toHaveLength(duals.length);
});

test("a log trains from that model, on the shards that were labelled then", async () => {
  const shards = mkdtempSync(join(tmpdir(), "edgewise-shards-"));
  onTestFinished(() => rmSync(shards, { recursive: true }));
  cpSync(join(fixtures, "shards"), shards, { recursive: true });
  const names = readdirSync(shards);
  expect(measure(model, await readShard(join(shards, names[0]))).balancedAccuracy).toBeGreaterThan(0.6);
  const options = {
    log,
    shards,
    start: model,
    plain: false,
    minutes: 0.01,
    seed: 0,
    processes: 1,
    command: "test",
  };
  expect((await trainSelector(options)).tallies.start.pivots).toBeGreaterThan(0);
  expect(readdirSync(shards)).toEqual(names);
}, 60_000);
