/** The fixtures were all written by release 0.1.0, and must open in every later one. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { readInitial } from "../../apps/cli/solve/initial.ts";
import { solve } from "../../apps/library/index.ts";
import { readModel } from "../../node/models.ts";
import { qNetworkShapes } from "../../shared/nn/structure2vec.ts";
import { PROBLEMS } from "../../shared/problems/index.ts";
import { prepareRequest } from "../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../shared/support/limits.ts";
import { readCheckpoint } from "../../trainer/policy/checkpoint.ts";

const FIXTURES = "tests/released/fixtures";
const ANSWERS = readFileSync(join(FIXTURES, "learned-answers.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const CHECKPOINT = String(gunzipSync(readFileSync(join(FIXTURES, "stopped.checkpoint.json.gz"))));

const scratch = mkdtempSync(join(tmpdir(), "edgewise-released-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const train = (...flags) =>
  spawnSync(
    process.execPath,
    ["--import", "tsx", "apps/cli/main.ts", "train", "mvc", "--threads", "1", ...flags],
    { encoding: "utf8" },
  );

test.for(ANSWERS)(
  "a $problem model builds what it built then, and serves every method",
  async ({ problem, body, solution }) => {
    const ask = (method) =>
      solve(problem, body, { method, model: `my-${problem}`, budgetMs: 5 }, { models: FIXTURES });
    const learned = await ask("learned");
    expect(learned.solution).toEqual(solution);
    const sign = PROBLEMS[problem].sense === "min" ? 1 : -1;
    for (const method of ["best", "classical"])
      expect(sign * (await ask(method)).objective).toBeLessThanOrEqual(sign * learned.objective + 1e-6);
  },
);

test("a model starts a training", async () => {
  const out = join(scratch, "further");
  const { status } = train(
    "--from",
    join(FIXTURES, "my-mvc"),
    "--sizes",
    "10",
    "--steps",
    "1",
    "--validation",
    "2",
    "--out",
    out,
  );
  expect(status).toBe(0);
  expect((await readModel(out)).problem).toBe("mvc");
});

test("a checkpoint resumes", async () => {
  const out = join(scratch, "stopped");
  writeFileSync(`${out}.checkpoint.json`, CHECKPOINT);
  const { step } = JSON.parse(CHECKPOINT).state;
  const { status, stderr } = train("--steps", `${step + 1}`, "--validation", "8", "--out", out);
  expect(stderr).toContain(`Resuming from step ${step} `);
  expect(status).toBe(0);
});

test.for([
  ["a short tensor", ({ parameters }) => Object.values(parameters)[0].values.pop()],
  ["a weight that is no number", ({ best }) => Object.values(best.parameters)[0].values.fill(null, 0, 1)],
  ["no curve", (state) => delete state.curve],
  ["a step as text", (state) => Object.assign(state, { step: "many" })],
])("a checkpoint with %s is refused as damaged", async ([, damage]) => {
  const file = join(scratch, "damaged.json");
  const content = JSON.parse(CHECKPOINT);
  const { policy } = PROBLEMS.mvc;
  const read = () => {
    writeFileSync(file, JSON.stringify(content));
    return readCheckpoint(file, content.identity, qNetworkShapes({ ...policy, ...policy.recipe }));
  };
  expect((await read()).step).toBe(content.state.step);
  damage(content.state);
  await expect(read()).rejects.toMatchObject({
    code: "bad-checkpoint",
    message: expect.stringContaining("damaged"),
  });
});

test("a tour that was saved as CSV or JSON is read as a start", async () => {
  const body = readFileSync("examples/cities.csv");
  const request = prepareRequest({ problem: "tsp", body, models: new Map(), limits: NODE_LIMITS });
  const { solution } = JSON.parse(readFileSync(join(FIXTURES, "tour.json"), "utf8"));
  for (const file of ["tour.csv", "tour.json"])
    expect(await readInitial(join(FIXTURES, file), request)).toEqual(solution);
});
