import { expect, test } from "vitest";
import { bareKey } from "../../../apps/playground/key.ts";
import { compareAnswers, withBestBound } from "../../../apps/playground/standing.ts";
import { settled } from "../../../apps/playground/task.ts";
import { inPageWords } from "../../../apps/playground/wording.ts";

test.each([
  "a key",
  " Bearer a key\n",
  "“a key”",
  '"Authorization: bearer a key"',
  "Bearer ‘a key’",
  "\u200ba key",
])("%j is pasted for a key", (pasted) => expect(bareKey(pasted)).toBe("a key"));

test("a key that no header can hold is named as the cause", () => {
  expect(() => bareKey("a–key")).toThrow("API key");
});

test("the form's options take the place of a JSON body's own, and get their types", () => {
  const text = '{"edges": [[1, 2]], "seed": 1, "include": [1], "budgetMs": 5}';
  const task = settled({ problem: "mvc", text, options: { seed: " 2", include: "", exclude: "a, b," } });
  expect(JSON.parse(task.text)).toEqual({ edges: [[1, 2]], budgetMs: 5 });
  expect(task.options).toEqual({ seed: 2, exclude: ["a", "b"] });
});

test("a message names the page's controls, and leaves the user's own words alone", () => {
  const detail = 'The fields are "start", "seed". Set header to true, or name them with fields.lat.';
  expect(inPageWords(detail)).toBe(
    'The fields are "start", "seed". Set “Header row” to yes, or name them with “Latitude”.',
  );
});

test.each([
  ["tsp", 10, 5, 8, { bound: 8, gap: 0.2, optimal: false }],
  ["tsp", 10, 8, 5, { bound: 8 }],
  ["maxcut", 10, 15, 12, { bound: 12, gap: 0.2, optimal: false }],
  ["maxcut", 10, null, 10, { bound: 10, gap: 0, optimal: true }],
])(
  "%s of %d with the bounds %s and %d keeps the tighter one",
  (problem, objective, bound, earlier, expected) => {
    expect(withBestBound({ problem, objective, bound, optimal: false }, { bound: earlier })).toMatchObject(
      expected,
    );
  },
);

test("a plan that serves more required stops is better, whatever it costs", () => {
  const plan = (objective, reason) => ({ problem: "vrp", objective, unserved: [{ reason }] });
  expect(compareAnswers(plan(9, "optional"), plan(1, "fleet-full"))).toBeLessThan(0);
});
