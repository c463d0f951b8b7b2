import { expect, test } from "vitest";
import { Random } from "../../../../shared/support/random.ts";
import { bodyWith, bruteForce, judgeAnswer, RULES, solve } from "./cases.ts";

const NAMES = Object.keys(RULES);
const ROUNDS = Number(process.env.ROUNDS ?? 1);
const someRules = (random) => NAMES.filter(() => random.below(3) === 0);

function expectOptimal(rules, seed) {
  const body = bodyWith(rules, 5, new Random(seed));
  const best = bruteForce(body);
  expect.soft(judgeAnswer(body, solve(body, { budgetMs: 4 })), `${rules}, seed ${seed}`).toEqual(best);
}

test.each(NAMES)("with %s alone, the answer is that of brute force", (rule) => {
  for (let seed = 0; seed < 3 * ROUNDS; seed++) expectOptimal([rule], seed);
});

test("with rules combined, the answer is that of brute force", () => {
  for (let seed = 0; seed < 60 * ROUNDS; seed++)
    expectOptimal(
      someRules(new Random(-seed)).filter((rule) => rule !== "missingArcs"),
      seed,
    );
});

test("larger plans keep every rule at any budget, and their reasons are true", () => {
  for (let seed = 0; seed < 40 * ROUNDS; seed++) {
    const random = new Random(seed);
    const body = bodyWith(someRules(random), 25, random);
    body.vehicles[0].count = random.between(1, 9);
    judgeAnswer(body, solve(body, { budgetMs: random.pick([0, 1, 5]), seed }));
  }
});
