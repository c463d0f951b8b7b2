import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { post } from "../../bench/support/http.ts";
import { withNodeProgram } from "../../bench/support/service.ts";
import { withWorker } from "../../bench/support/worker.ts";

const CLI = ["--import", "tsx", "apps/cli/main.ts"];
const scratch = mkdtempSync(join(tmpdir(), "edgewise-redeploy-"));
const trained = join(scratch, "trained");
const checkout = join(scratch, "checkout");
let sha256;

beforeAll(async () => {
  await promisify(execFile)(process.execPath, [
    ...CLI,
    "train",
    "mvc",
    "--threads",
    "1",
    "--steps",
    "2",
    "--out",
    join(trained, "mine"),
  ]);
  sha256 = createHash("sha256")
    .update(readFileSync(join(trained, "mine.safetensors")))
    .digest("hex");
  for (const part of [
    "apps",
    "shared",
    "trainer",
    "node",
    "scripts",
    "models",
    "examples",
    "package.json",
    "wrangler.toml",
  ]) {
    cpSync(part, join(checkout, part), { recursive: true });
  }
  symlinkSync(resolve("node_modules"), join(checkout, "node_modules"));
});
afterAll(() => rmSync(scratch, { recursive: true }));

async function modelThatAnswers({ url }) {
  const { answer } = await post(`${url}/solve/mvc`, {
    edges: [
      [1, 2],
      [2, 3],
    ],
    method: "learned",
    model: "mine",
  });
  return answer.model;
}

test("a model just trained answers from `edgewise serve --models`", async () => {
  const serve = [...CLI, "serve", "--port", "0", "--threads", "1", "--models", trained];
  expect(await withNodeProgram(serve, modelThatAnswers)).toEqual({ name: "mine", sha256 });
});

test("copied into models/, it answers from the Worker that `npm run deploy` would upload", async () => {
  cpSync(join(trained, "mine.safetensors"), join(checkout, "models/mine.safetensors"));
  expect(await withWorker(modelThatAnswers, { checkout })).toEqual({ name: "mine", sha256 });
});

test("a model that is cut short stops the Worker's build", async () => {
  const cut = readFileSync(join(trained, "mine.safetensors")).subarray(0, -9);
  writeFileSync(join(checkout, "models/cut.safetensors"), cut);
  const build = promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/prepare-worker.ts"], {
    cwd: checkout,
  });
  await expect(build).rejects.toThrow('"cut" is cut short');
});
