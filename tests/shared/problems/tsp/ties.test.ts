import { expect, it } from "vitest";
import { tsp } from "../../../../shared/problems/tsp/index.ts";
import { actGreedily } from "../../../../shared/solve/learned.ts";
import { Random } from "../../../../shared/support/random.ts";
import { graph, inputOf, points } from "./cases.ts";

const SIZE = 1600;
const random = new Random(1);
const places = Array.from({ length: SIZE }, () => [random.float(), random.float()]);

/** Counts for itself, since a loop that charges nothing would not show in `usedMs`. Like cities get like scores. */
function stepsOf(data, most = { costs: Infinity, passes: Infinity }) {
  const instance = tsp.build(inputOf(data));
  const steps = { costs: 0, passes: 0 };
  const cost = instance.costs.cost.bind(instance.costs);
  instance.costs.cost = (from, to) => {
    if (++steps.costs > 3 * most.costs) throw new Error("It has looked up too many costs.");
    return cost(from, to);
  };
  const environment = tsp.policy.start(instance);
  for (; !environment.done; steps.passes++) {
    const observation = environment.observe();
    const { features, nodeCount } = observation;
    const regretAndCost = (at) =>
      features[at * tsp.policy.featureCount + 6] + features[at * tsp.policy.featureCount + 7];
    actGreedily(
      tsp.policy,
      environment,
      observation,
      new Float32Array(2 * nodeCount).map((_, action) => (action & 1 ? -1 : regretAndCost(action >> 1))),
    );
  }
  return steps;
}

const usual = stepsOf(points(SIZE, (city) => places[city]));

it.each([
  ["one place", points(SIZE, () => places[0])],
  ["sixteen places", points(SIZE, (city) => places[city % 16])],
  ["half in one place", points(SIZE, (city) => places[city % 2 ? 0 : city])],
  ["distances that round to 0 or 1", points(SIZE, (city) => places[city], "EUC_2D")],
  [
    "mostly missing arcs",
    graph(
      SIZE,
      places.flatMap((_, city) => [1, 2, 3].map((step) => [city, (city + step) % SIZE])),
    ),
  ],
])("builds a tour of %s in about the steps of distinct points", (_, data) => {
  expect(stepsOf(data, usual).passes).toBeLessThan(1.5 * usual.passes);
});
