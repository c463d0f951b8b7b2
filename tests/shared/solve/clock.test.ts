import { expect, test } from "vitest";
import { GRAPHS } from "../../../bench/support/shapes.ts";
import { faultOf, solve } from "../formats/helpers.ts";

const graph = { edges: GRAPHS.random(600).edges };

/** A clock on which so much time passes between two readings, whatever the machine. */
function ticking(stepMs) {
  const host = {
    time: 0,
    now() {
      host.time += stepMs;
      return host.time;
    },
  };
  return host;
}

const cut = (options, host) => solve("maxcut", graph, {}, { options, host });

test("a runtime without a clock refuses a time limit, and points to budgetMs", () => {
  expect(faultOf(() => cut({ timeLimitMs: 100 })).message).toContain('Use "budgetMs"');
});

test.for([0.05, 1])("a search uses its time limit and ends by it, at %s ms a reading", (stepMs) => {
  const host = ticking(stepMs);
  cut({ timeLimitMs: 100 }, host);
  expect(host.time).toBeGreaterThan(90);
  expect(host.time).toBeLessThan(125);
});

test("with both, whichever runs out first ends the search", () => {
  const [fast, slow] = [ticking(0.001), ticking(1)];
  expect(cut({ timeLimitMs: 1000, budgetMs: 10 }, fast).usedMs).toBeCloseTo(10, 0);
  expect(fast.time).toBeLessThan(100);
  cut({ timeLimitMs: 100, budgetMs: 10_000 }, slow);
  expect(slow.time).toBeLessThan(125);
});

test("watching a search does not change its answer", () => {
  const seen = [];
  const watched = cut({ budgetMs: 20 }, { ...ticking(10), onProgress: (progress) => seen.push(progress) });
  expect(watched).toEqual(cut({ budgetMs: 20 }));
  expect(seen.length).toBeGreaterThan(2);
  expect(seen.map(({ fraction }) => fraction)).toEqual(
    seen.map(({ fraction }) => fraction).toSorted((a, b) => a - b),
  );
});
