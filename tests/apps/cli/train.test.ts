import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { readModel } from "../../../node/models.ts";
import { generateBodies } from "../../../trainer/policy/bodies.ts";

const scratch = mkdtempSync(join(tmpdir(), "edgewise-train-"));
afterAll(() => rmSync(scratch, { recursive: true }));
const data = join(scratch, "graphs.jsonl");
const bodies = generateBodies({ problem: "mvc", sizes: [8, 12], count: 20, seed: 0 });
writeFileSync(data, Array.from(bodies, (body) => JSON.stringify(body)).join("\n"));
const out = join(scratch, "new/mine");
const checkpoint = `${out}.checkpoint.json`;

function train(...flags) {
  const command = [
    "apps/cli/main.ts",
    "train",
    "mvc",
    "--data",
    data,
    "--from",
    "mvc",
    "--out",
    out,
    ...flags,
  ];
  const child = spawn(process.execPath, ["--import", "tsx", ...command]);
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
}

test("a killed run resumes, says that it gained nothing, and is never overwritten unasked", async () => {
  const killed = train("--minutes", "10", "--threads", "1");
  await expect.poll(() => existsSync(checkpoint), { timeout: 60_000 }).toBe(true);
  killed.child.kill("SIGKILL");
  await killed.ended;
  const { step } = JSON.parse(readFileSync(checkpoint, "utf8")).state;
  expect(step).toBeGreaterThan(0);

  expect(await train("--seed", "1").ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("other data"),
  });

  const resumed = await train("--steps", `${step + 1}`, "--threads", "2").ended;
  expect(resumed.stderr).toContain(`Resuming from step ${step} `);
  expect(resumed).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("no better than the model it started from"),
  });
  const { card, sha256 } = await readModel(out);
  expect(card.validation).toMatchObject({ instances: 4, steps: step + 32 });
  expect(JSON.stringify(card)).not.toContain(scratch);
  expect(readFileSync(`${out}.svg`, "utf8")).toContain("<svg");
  expect(existsSync(checkpoint)).toBe(false);

  expect(await train("--steps", "1").ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(await readModel(out)).toMatchObject({ sha256 });
});
