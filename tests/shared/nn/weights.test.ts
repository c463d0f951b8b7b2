import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { qNetworkShapes } from "../../../shared/nn/structure2vec.ts";
import { encodeModel } from "../../../shared/nn/weights.ts";
import { POLICY_PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { loadModel } from "../../../shared/solve/models.ts";
import { Random } from "../../../shared/support/random.ts";
import { randomParameters } from "../../../trainer/runtime/parameters.ts";

const { policy } = PROBLEMS.mvc;
const size = { width: 4, rounds: 1 };
const content = {
  problem: "mvc",
  architecture: { kind: "structure2vec", ...size },
  featureVersion: policy.featureVersion,
  card: {
    command: "edgewise train mvc",
    seed: 1,
    trainingData: "café",
    trainingSeconds: 2,
    validation: { ratio: 1 },
  },
  parameters: randomParameters(qNetworkShapes({ ...policy, ...size }), new Random(1)),
};
// One channel far larger than the rest, and one of zeros.
const embed = content.parameters["embed.weight"].values;
embed.set(embed.map((value, at) => value * [1000, 0, 1, 1][at % 4]));
const bytes = await encodeModel(content);
const refusal = (detail) => ({ code: "bad-model", message: expect.stringContaining(detail) });

test("a model comes back with its card, and each weight within half a step of its own channel", async () => {
  const model = await loadModel("tiny", bytes);
  expect(model).toMatchObject({
    card: content.card,
    sha256: createHash("sha256").update(bytes).digest("hex"),
  });
  model.parameters["embed.weight"].values.forEach((value, at) => {
    const largest = Math.max(...embed.filter((_, other) => other % 4 === at % 4).map(Math.abs));
    expect(Math.abs(value - embed[at])).toBeLessThanOrEqual(largest / 253);
  });
});

test("the file is safetensors: string metadata, and tensors that tile the data", () => {
  const length = Number(Buffer.from(bytes).readBigUInt64LE());
  const { __metadata__, ...entries } = JSON.parse(Buffer.from(bytes).toString("utf8", 8, 8 + length));
  expect(new Set(Object.values(__metadata__).map((value) => typeof value))).toEqual(new Set(["string"]));
  let end = 0;
  for (const { dtype, shape, data_offsets } of Object.values(entries)) {
    const start = end;
    end += shape.reduce((product, extent) => product * extent) * { I8: 1, F32: 4 }[dtype];
    expect(data_offsets).toEqual([start, end]);
  }
  expect(8 + length + end).toBe(bytes.length);
  expect(entries["embed.weight"].dtype).toBe("I8");
});

test("a file cut short anywhere, or with any byte changed, is refused", async () => {
  for (let at = 0; at < bytes.length; at++) {
    await expect(loadModel("cut", bytes.subarray(0, at))).rejects.toMatchObject(refusal("cut short"));
    await expect(loadModel("hurt", bytes.with(at, bytes[at] ^ 0x41))).rejects.toMatchObject(
      refusal('"hurt"'),
    );
  }
});

test.for([
  ["feature version 99", { featureVersion: 99 }],
  ["does not match its architecture", { architecture: { ...content.architecture, width: 8 } }],
  ["does not match its architecture", { problem: "maxcut" }],
  ["cannot run", { problem: "knapsack" }],
])("a mismatched model is refused: %s", async ([detail, change]) => {
  await expect(loadModel("odd", await encodeModel({ ...content, ...change }))).rejects.toMatchObject(
    refusal(detail),
  );
});

test("a later format version is refused by number", async () => {
  const later = Buffer.from(bytes).toString("latin1").replace('"formatVersion":"1"', '"formatVersion":"2"');
  await expect(loadModel("new", Buffer.from(later, "latin1"))).rejects.toMatchObject(
    refusal("format version 2"),
  );
});

test.for(POLICY_PROBLEM_NAMES)("the shipped %s model loads, and is under 100 KB", async (name) => {
  const model = await loadModel(name, readFileSync(`models/${name}.safetensors`));
  expect(model.problem).toBe(name);
  expect(model.bytes).toBeLessThan(100_000);
});
