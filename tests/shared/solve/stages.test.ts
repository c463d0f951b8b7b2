import { expect, test } from "vitest";
import { StageRunner } from "../../../shared/solve/stages.ts";
import { Work } from "../../../shared/support/work.ts";

const TABLE = { share: { value: 0.5, range: [0, 1], steered: true } };

/** Spends all that it is given, and gains 1 for each millisecond. */
function stage(name) {
  const run = (state, _parameters, work) => {
    state.value -= work.remainingMs;
    work.spend(1e6 * work.remainingMs);
  };
  return { name, run };
}

const SCHEDULE = [
  { stage: stage("first"), share: ({ share }) => share },
  { stage: { ...stage("unfit"), applies: () => false }, share: () => 1 },
  { stage: stage("second"), share: () => 1 },
];

function spent(settings, budgetMs = 100, state = {}) {
  const runner = new StageRunner(TABLE, 0, settings, budgetMs);
  const features = () => ({ size: 1 });
  runner.run(SCHEDULE, { value: 1000, bound: 0, closed: false, features, ...state }, new Work(budgetMs));
  return Object.fromEntries(
    runner.stages.map(({ name, usedMs, gain }) => [name, [usedMs, gain].map((x) => Number(x.toFixed(1)))]),
  );
}

test("reports what each stage spent and gained, and leaves out one that is switched off", () => {
  expect(spent({})).toEqual({ first: [50, 50], second: [50, 50] });
  expect(spent({ without: ["first"] })).toEqual({ second: [100, 100] });
  expect(spent({}, 100, { slowdown: 2 })).toEqual({ first: [50, 25], second: [50, 25] });
  expect(spent({}, 100, { closed: true })).toEqual({});
});

test("a strategy sets the shares, sees the gains so far, and decides only within 2% of the budget", () => {
  const seen = [];
  const values = { share: 0.5 };
  const decide = (features) => {
    seen.push(features);
    values.share = 0.2;
  };
  expect(spent({ steering: { values, decide } })).toMatchObject({ first: [20, 20] });
  expect(seen.map(({ spent }) => Number(spent.toFixed(2)))).toEqual([0, 0.2]);
  expect(seen[1].lastGain).toBeCloseTo(Math.log(20 / 980), 2);
  expect(spent({ steering: { values, decide } }, 1)).not.toHaveProperty("strategy");
});
