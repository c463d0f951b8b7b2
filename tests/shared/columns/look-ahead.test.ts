import { beforeAll, expect, test } from "vitest";
import { loadHighs } from "../../../node/highs.ts";
import { expertChoice } from "../../../shared/colgen/expert.ts";
import { eligibleCandidates } from "../../../shared/columns/eligible.ts";
import { describe } from "../../../shared/columns/network/features.ts";
import { readRequest } from "../../../shared/columns/request/read.ts";
import { forecast } from "../../../shared/columns/stabilise/look-ahead.ts";
import { decodeState } from "../../../shared/columns/stabilise/state.ts";
import { surveyOf } from "../../../shared/columns/stabilise/survey.ts";
import { NODE_LIMITS } from "../../../shared/support/limits.ts";
import { playRun } from "../../../trainer/selector/runs.ts";

const highs = await loadHighs();

const visited = [];

beforeAll(async () => {
  const onIteration = ({ request }) => {
    const { iteration, options } = readRequest(request, NODE_LIMITS);
    const survey = surveyOf(iteration, eligibleCandidates(iteration), decodeState(options.state, iteration));
    visited.push({ request, iteration, survey });
  };
  await playRun({ family: "crew", size: 25, seed: 1, advised: true, model: null }, { onIteration });
});

test("the forecast uses more of the expert's candidates than the outlook that it starts from", async () => {
  const found = { outlook: 0, forecast: 0 };
  for (const { request, survey } of visited.slice(0, 8)) {
    const { near, outlook, centre } = survey;
    const next = forecast(near, outlook, centre);
    for (const position of expertChoice(highs, request)) {
      const column = near.origins.indexOf(position);
      found.outlook += outlook.values[column] > 0;
      found.forecast += next.values[column] > 0;
    }
  }
  expect(found.forecast).toBeGreaterThan(1.1 * found.outlook);
});

test.each([false, true])("every input of the network is filled (plain: %s)", (plain) => {
  const { iteration, survey } = visited[2];
  const { graph } = describe(iteration, survey, { plain, ownFeatures: 0 });
  for (const [cells, count] of [
    [graph.columnFeatures, survey.near.activeCount],
    [graph.rowFeatures, graph.rowCount],
  ]) {
    const width = cells.length / count;
    const filled = new Set([...cells.keys()].filter((at) => cells[at] !== 0).map((at) => at % width));
    expect(filled.size).toBe(width);
  }
});
