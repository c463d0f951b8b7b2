import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DOMParser } from "linkedom";
import { afterAll, expect, test } from "vitest";
import { plotConvergence, plotLearningCurve, plotSolution } from "../../../apps/cli/plot.ts";
import { prepareRequest, resultOf } from "../../../shared/solve/request.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";

const folder = mkdtempSync(join(tmpdir(), "edgewise-plot-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function plotted(plot, subject) {
  await plot(join(folder, "plot.svg"), subject);
  const text = readFileSync(join(folder, "plot.svg"), "utf8");
  expect(text).not.toMatch(/NaN|Infinity|undefined|[^\P{Cc}\n]|&(?!lt;|gt;|amp;|quot;|#\d+;)/u);
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  expect(svg.getAttribute("xmlns")).toBe("http://www.w3.org/2000/svg");
  return { svg, texts: [...svg.querySelectorAll("text")].map((node) => node.textContent) };
}

function solved(problem, body, name = "test") {
  const request = prepareRequest({
    problem,
    body,
    options: { budgetMs: 1 },
    models: new Map(),
    limits: NODE_LIMITS,
  });
  return { ...resultOf(request), name };
}

/** The corners of each curve, in pixels. */
const curves = (svg) =>
  [...svg.querySelectorAll('[aria-label="line"] > path')].map((path) =>
    path
      .getAttribute("d")
      .slice(1)
      .split("L")
      .map((corner) => corner.split(",").map(Number)),
  );

test("labels and names stay text", async () => {
  const ids = ["</text><script>", "R&D\u00a0west", "bell\x07"];
  const points = ids.map((id, at) => ({ id, x: at, y: at ** 2 }));
  const { svg, texts } = await plotted(plotSolution, solved("tsp", { points }, "<b>"));
  expect(texts).toEqual(
    expect.arrayContaining([ids[0], ids[1], "bell ", expect.stringMatching(/^<b>: tsp/)]),
  );
  expect(svg.querySelector("script, b")).toBeNull();
});

test.each([
  ["tsp", { points: [[1, 1]] }],
  [
    "tsp",
    {
      points: [
        [1, 1],
        [1, 1],
        [1, 1],
      ],
    },
  ],
  [
    "tsp",
    {
      points: [
        [0, 0],
        [0, 1e100],
        [0, -1e100],
      ],
    },
  ],
  [
    "tsp",
    {
      matrix: [
        [0, 1, null],
        [null, 0, -2],
        [1, null, 0],
      ],
    },
  ],
  [
    "tsp",
    {
      edges: [
        [0, 1],
        [1, 2],
        [2, 0],
      ],
    },
  ],
  ["mvc", { edges: [] }],
  ["maxcut", { edges: [[0, 0]], nodes: [0, 1] }],
  ["setcover", { sets: [[], [1]] }],
])("%s %j has a drawing", async (problem, body) => {
  const { texts } = await plotted(plotSolution, solved(problem, body));
  expect(texts.at(-1)).toContain(problem);
});

test("a learning curve meets a level where their ratios are equal", async () => {
  const points = [1.3, 1.1, 1].map((ratio, at) => ({ step: 100 * at, ratio }));
  const { svg, texts } = await plotted(plotLearningCurve, {
    title: "mvc",
    points,
    levels: [{ name: "rule", ratio: 1.1 }],
  });
  expect(texts).toContain("rule");
  expect(Number(svg.querySelector('[aria-label="rule"] line').getAttribute("y1"))).toBeCloseTo(
    curves(svg)[0][1][1],
  );
});

test.each([1, -1])("convergence is a log gap to the best run's end (sense %i)", async (sense) => {
  const run = (strategy, gaps) => ({
    strategy,
    points: gaps.map((gap, at) => ({ elapsedMs: 1000 * at, objective: 100 + sense * gap })),
  });
  const { svg, texts } = await plotted(plotConvergence, {
    title: "r",
    runs: [run("stopped", [10, 1]), run("done", [10, 1, 0.1, 0])],
  });
  const [stopped, done] = curves(svg).map((curve) => curve.map(([, y]) => y));
  expect(stopped).toEqual(done.slice(0, 2));
  expect(done[1] - done[0]).toBeGreaterThan(0);
  expect(done[2] - done[1]).toBeCloseTo(done[1] - done[0], 1);
  expect(texts).toContain("done (4 iterations)");
});
