import { expect, it } from "vitest";
import { sequence, undirected } from "../../../shared/graph/adjacency.ts";
import { slowdownOf } from "../../../shared/problems/common/pace.ts";
import { Random } from "../../../shared/support/random.ts";
import { Work } from "../../../shared/support/work.ts";

/** What a budget is charged for one millisecond of work on a ring through these nodes. */
function charged(order) {
  const work = new Work(10);
  const next = order.map((_, at) => order[(at + 1) % order.length]);
  work.slowed(slowdownOf(undirected(order.length, order, next, null))).spend(1e6);
  return work.usedMs;
}

it("charges more on a large graph, and most if its neighbours have distant numbers", () => {
  const random = new Random(0);
  expect(charged(random.shuffle(sequence(5000)))).toBe(1);
  const ordered = charged(sequence(80_000));
  expect(ordered).toBeGreaterThan(1);
  expect(charged(random.shuffle(sequence(80_000)))).toBeGreaterThan(1.2 * ordered);
});
