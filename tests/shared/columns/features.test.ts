import { beforeAll, expect, test } from "vitest";
import { loadHighs } from "../../../node/highs.ts";
import { expertChoice } from "../../../shared/colgen/expert.ts";
import { describe } from "../../../shared/columns/network/features.ts";
import { forecast } from "../../../shared/columns/network/forecast.ts";
import { readRequest } from "../../../shared/columns/request/read.ts";
import { proximalStep } from "../../../shared/columns/stabilise/proximal-step.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { playRun } from "../../../trainer/selector/runs.ts";

const highs = await loadHighs();

const visited = [];

beforeAll(async () => {
  const onIteration = ({ request }) => {
    const { iteration, options } = readRequest(request, NODE_LIMITS);
    const step = proximalStep(iteration, options);
    visited.push({ request, step });
  };
  await playRun({ family: "crew", size: 25, seed: 1, advised: true, model: null }, { onIteration });
});

test("the forecast uses more of the expert's candidates than the trial that it starts from", async () => {
  const found = { trial: 0, forecast: 0 };
  for (const { request, step } of visited.slice(0, 8)) {
    const { problem, trial } = step;
    const next = forecast(problem, trial);
    for (const position of expertChoice(highs, request)) {
      const column = problem.scaled.origins.indexOf(position);
      found.trial += trial.values[column] > 0;
      found.forecast += next.values[column] > 0;
    }
  }
  expect(found.forecast).toBeGreaterThan(1.1 * found.trial);
});

test.each([false, true])("every input of the network is filled (plain: %s)", (plain) => {
  const { step } = visited[2];
  const { graph } = describe(step, { plain, ownFeatures: 0 });
  for (const [cells, count] of [
    [graph.columnFeatures, step.problem.scaled.activeCount],
    [graph.rowFeatures, graph.rowCount],
  ]) {
    const width = cells.length / count;
    const filled = new Set([...cells.keys()].filter((at) => cells[at] !== 0).map((at) => at % width));
    expect(filled.size).toBe(width);
  }
});
