/** Whatever is done to a valid body, the outcome is an answer or a refusal. Set FUZZ_RUNS for a longer search. */
import { expect, test } from "vitest";
import { FORMATS } from "../../../shared/formats/reading.ts";
import { EdgewiseError } from "../../../shared/support/errors.ts";
import { WORKER_LIMITS } from "../../../shared/support/limits.ts";
import { Random } from "../../../shared/support/random.ts";
import { solve } from "./helpers.ts";
import { SAMPLES } from "./samples.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 60);
/** A count that was made larger must not make a run long. */
const limits = { ...WORKER_LIMITS, nodes: 200, cities: 200, matrixSize: 50, vehicles: 50 };
const PIECES = [
  ...'\n\r\t ,;|"-.:#%<>[]{}019eé\ufffd',
  "",
  "-1",
  "0.5",
  "99999999999",
  "1e99",
  "1e999",
  "null",
  "__proto__",
];
const VALUES = [
  null,
  true,
  0,
  -1,
  0.5,
  1e99,
  "",
  "a",
  "constructor",
  [],
  [[]],
  [null],
  {},
  [{}],
  { toString: 1 },
];
const OPTIONS = [
  ...FORMATS.map((format) => ({ format })),
  ...["header", "comments", "directed"].flatMap((name) => [{ [name]: "true" }, { [name]: "false" }]),
  ...["id", "weight", "source", "x", "lat", "element"].flatMap((role) =>
    ["none", "1", "2"].map((field) => ({ [`fields.${role}`]: field })),
  ),
  ...["a", "a,b,c", "name", "cost", "2"].map((ignore) => ({ ignore })),
  { noArc: "0" },
  { setsAre: "rows" },
  { rounding: "tenths" },
];

/** Drops, repeats, swaps or replaces one of the text's characters, words or lines, or cuts it short there. */
function damageText(text, random) {
  const parts = text.split(random.pick(["", /\b/, /\b/, /^/m]));
  const [at, other] = [random.below(parts.length), random.below(parts.length)];
  const change = random.below(12);
  if (change === 0) parts.length = at;
  else if (change < 3) parts.splice(at, 1);
  else if (change < 5) parts.splice(at, 0, parts[other]);
  else if (change < 7) [parts[at], parts[other]] = [parts[other], parts[at]];
  else parts[at] = random.pick(PIECES);
  return parts.join("");
}

/** Damage to its text seldom leaves valid JSON, so this changes one of its values. */
function damageValue(value, random) {
  if (typeof value === "string" && value.includes("\n")) return damageText(value, random);
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (keys.length === 0 || random.below(6) === 0) return random.pick([...VALUES, undefined]);
  const key = random.pick(keys);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: damageValue(value[key], random),
  });
}

function damage(text, random) {
  const inValues = /^[[{]/.test(text) && random.below(5) > 0;
  let body = inValues ? JSON.parse(text) : text;
  for (let left = random.between(1, 3); left > 0; left--)
    body = (inValues ? damageValue : damageText)(body, random);
  return inValues ? `${JSON.stringify(body)}\n` : body;
}

test.each(Object.entries(SAMPLES))(
  "%s, damaged, gives an answer or a refusal",
  (name, [problems, text, own]) => {
    const objectiveOf = (problem, body, query) =>
      solve(problem, body, query, { limits, options: { budgetMs: 0 } }).objective;
    for (const problem of problems) expect(objectiveOf(problem, text, { ...own })).toBeTypeOf("number");
    const random = new Random(name.length + text.length);
    const faults = [];
    for (let run = 0; run < RUNS; run++) {
      const request = [
        random.pick(problems),
        damage(text, random),
        { ...own, ...(run % 3 === 0 && random.pick(OPTIONS)) },
      ];
      try {
        if (!Number.isFinite(objectiveOf(...request))) faults.push([...request, "no objective"]);
      } catch (error) {
        if (!(error instanceof EdgewiseError)) faults.push([...request, error.stack]);
      }
    }
    expect(faults).toEqual([]);
  },
  100 * RUNS + 10_000,
);
