import { expect, it } from "vitest";
import { assignmentProblem, generateAgents } from "../../bench/families/assignment.ts";
import { colouringProblem, generateGraph } from "../../bench/families/colouring.ts";
import { loadHighs } from "../../node/highs.ts";
import { generateColumns } from "../../shared/colgen/loop.ts";
import { addAll, expectExactPool, solveListed } from "../shared/colgen/truth.ts";

const highs = await loadHighs();

/** Every non-empty subset of `count` things that can be built up while `allows` holds. */
function subsets(count, allows, chosen = []) {
  return Array.from({ length: count }, (_, next) => [...chosen, next])
    .filter((set) => (chosen.length === 0 || set.at(-1) > chosen.at(-1)) && allows(set))
    .flatMap((set) => [set, ...subsets(count, allows, set)]);
}

async function expectExact(problem, columns) {
  const onIteration = ({ request }) => expectExactPool(problem, columns, request.duals);
  const { objective } = await generateColumns(highs, problem, { strategy: addAll, onIteration });
  expect(objective).toBeCloseTo(await solveListed(problem, [...problem.initialColumns, ...columns]), 5);
}

it.each([1, 2, 3, 4])("colouring matches the LP over every independent set: %i", async (seed) => {
  const adjacent = generateGraph(30, seed);
  const sets = subsets(30, (set) => set.every((node) => !adjacent[node][set.at(-1)]));
  await expectExact(
    colouringProblem(adjacent),
    sets.map((rows) => ({ cost: 1, rows })),
  );
});

it.each([1, 2, 3])("assignment matches the LP over every load of every agent: %i", async (seed) => {
  const agents = generateAgents(10, seed);
  const total = (jobs, values) => jobs.reduce((sum, job) => sum + values[job], 0);
  const columns = agents.flatMap(({ capacity, costs, weights }, agent) =>
    subsets(10, (jobs) => total(jobs, weights) <= capacity).map((jobs) => ({
      cost: total(jobs, costs),
      rows: [...jobs, 10 + agent],
    })),
  );
  await expectExact(assignmentProblem(agents), columns);
});
