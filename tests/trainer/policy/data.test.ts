import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ROUND_TRIP } from "../../../shared/graph/instance-data.ts";
import { POLICY_PROBLEM_NAMES, PROBLEMS } from "../../../shared/problems/index.ts";
import { readInstance } from "../../../shared/solve/request.ts";
import { Random } from "../../../shared/support/random.ts";
import { generateBodies } from "../../../trainer/policy/bodies.ts";
import { readDataset } from "../../../trainer/policy/dataset.ts";
import { exampleOf } from "../../../trainer/policy/example.ts";
import { pieceOf, sizeOfData } from "../../../trainer/policy/pieces.ts";
import { holdOut } from "../../../trainer/policy/source.ts";
import { search } from "../../../trainer/policy/teacher.ts";

const scratch = mkdtempSync(join(tmpdir(), "edgewise-data-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function folderOf(files) {
  const folder = mkdtempSync(join(scratch, "set-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

test("a folder gives every instance in it, in any format, and passes over notes", async () => {
  const folder = folderOf({
    "a.jsonl": '\ufeff{"edges":[[1,2]]}\r\n\r\n{"instance":{"edges":[[1,2],[2,3]]},"reference":1}\r\n',
    "more/b.dimacs": "p edge 4 1\ne 1 2\n",
    "README.md": "Not a graph.",
    ".DS_Store": "\0",
  });
  expect(await readDataset("mvc", folder, {})).toMatchObject([
    { name: join(folder, "a.jsonl:1"), data: { nodeCount: 2 } },
    { name: join(folder, "a.jsonl:3"), data: { nodeCount: 3 }, reference: 1 },
    { data: { nodeCount: 4 } },
  ]);
});

test.for([
  ["a.jsonl:2", { "a.jsonl": '{"edges":[[1,2]]}\n{"edges":[[1,\n' }],
  ["a.jsonl:1, at /edges/0", { "a.jsonl": '{"edges":[[1]]}\n' }],
  ["must be a number", { "a.jsonl": '{"instance":{"edges":[]},"reference":"3"}\n' }],
  ["holds no instance", { "README.md": "" }],
])("a fault names its place: %s", async ([detail, files]) => {
  await expect(readDataset("mvc", folderOf(files), {})).rejects.toThrow(detail);
});

const FAMILIES = POLICY_PROBLEM_NAMES.flatMap((name) =>
  Object.keys(PROBLEMS[name].policy.recipe.families).map((family) => [name, family]),
);

test.for(FAMILIES)(
  "%s, %s: a generated body can be read, cut into a piece and solved",
  ([problem, family]) => {
    const [body] = generateBodies({ problem, family, sizes: [100, 100], count: 1, seed: 1 });
    const piece = pieceOf(exampleOf(readInstance(problem, JSON.stringify(body))), 30, new Random(1));
    expect(sizeOfData(piece.data)).toBeLessThanOrEqual(problem === "setcover" ? 36 : 30);
    expect(sizeOfData(piece.data)).toBeGreaterThan(20);
    expect(search(problem, piece, 1, 0).objective).toBeGreaterThan(0);
  },
);

test("a piece of a ring is a path, with the ring's own weights", () => {
  const edges = Array.from({ length: 100 }, (_, node) => [node, (node + 1) % 100, node]);
  const { data } = pieceOf(exampleOf(readInstance("maxcut", { edges })), 10, new Random(1));
  const weights = data.weights.toSorted();
  expect(weights.filter((weight) => weights.includes((weight + 1) % 100))).toHaveLength(8);
  expect(new Set([...data.sources, ...data.targets]).size).toBe(10);
});

test("held-out instances are never trained on, and one small instance is too few", () => {
  const examples = Array.from({ length: 10 }, (_, nodeCount) => ({
    data: { kind: "edges", nodeCount },
    route: ROUND_TRIP,
  }));
  const source = { problem: "mvc", sizes: [5, 50], families: [], examples };
  const { training, validation } = holdOut(source, 200, new Random(1));
  expect(validation).toHaveLength(2);
  expect(training.examples).toEqual(expect.not.arrayContaining([validation[0]]));
  expect(new Set([...training.examples, ...validation]).size).toBe(10);
  expect(() => holdOut({ ...source, examples: examples.slice(9) }, 200, new Random(1))).toThrow(
    "at least two",
  );
});
