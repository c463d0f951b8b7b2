import { FAMILIES, type FamilyName } from "../../shared/colgen/families/index.ts";
import type { Model } from "../../shared/nn/model.ts";
import { Random } from "../../shared/support/random.ts";
import type { Episode } from "./episode.ts";
import { evolveControl } from "./evolution.ts";
import { asRival, tally } from "./judge.ts";
import { DECOMPOSED } from "./masters/generators.ts";
import { plannedRun, TRAINING_SIZES } from "./runs.ts";
import type { Outcome, Training } from "./training.ts";

/** Keeps the seeds of training instances apart from the small ones that people type and benchmarks use. */
const SEED_RANGE = 1_000_000;
/** What fits in about a gigabyte at the sizes that the expert can label. */
const MOST_RUNS_A_ROUND = 250;
const DECOMPOSED_SIZES = [30, 70] as const;
/** Of the instances that judge each head: one for each minute of training, within these limits. */
const JUDGING_RUNS = [2, 18] as const;

/** The hand-written rule steers a first round of runs and the graph network a second. The control layer comes last. */
export async function learnFromGenerators(training: Training): Promise<Outcome> {
  const { family, seed, start, control, minutes } = training.options;
  const families = family ? [family] : (Object.keys(FAMILIES) as FamilyName[]);
  const { plain } = training.architecture;
  const seedOf = (round: number) => (4 * seed + round + 1) * SEED_RANGE;
  const labelRound = (round: number, until: number, model: Model | null) =>
    training.label(until, (at) => {
      const run = plannedRun(families, seedOf(round), at);
      // The paper's network is meant for runs without advice, so it learns from those alone.
      const source = { ...run, advised: run.advised && !plain, model };
      return at < MOST_RUNS_A_ROUND ? { name: `${run.family}-${run.seed}`, source } : undefined;
    });
  const share = plain ? 1 : 0.6;
  if (!control) {
    await labelRound(0, 0.2 * share, start ? training.model() : null);
    training.fit(0.35 * share);
    await labelRound(1, 0.55 * share, training.model());
    training.fit(share);
  }
  const source = `generated ${families.map((name) => `${name} ${TRAINING_SIZES[name].join("-")}`).join(", ")}`;
  if (plain) return { source };

  const heads: Episode["head"][] = family ? ["smoothing"] : ["pricing", "solving", "smoothing"];
  const before = training.model();
  const model = training.model();
  const turns = family ? heads : [...heads, "pricing" as const, "pricing" as const];
  const pairs = await evolveControl(
    model,
    (pair) =>
      training.report("training the control layer") < 0.85
        ? episodeOf(turns[pair % turns.length], families, seedOf(2) + pair)
        : null,
    training.random,
  );
  training.report("judging");
  const length = Math.max(JUDGING_RUNS[0], Math.min(JUDGING_RUNS[1], Math.round(minutes)));
  const tallies: Outcome["tallies"] = {};
  for (const head of heads) {
    const episodes = Array.from({ length }, (_, at) => episodeOf(head, families, seedOf(3) + at));
    const [trained, untrained] = [
      await tally(asRival(model), episodes),
      await tally(asRival(before), episodes),
    ];
    if (trained.work >= untrained.work)
      model.parameters[`control.${head}`] = before.parameters[`control.${head}`];
    Object.assign(tallies, { [`${head} trained`]: trained, [`${head} start`]: untrained });
  }
  training.adopt(model);
  const masters = family ? "" : `, and ${Object.keys(DECOMPOSED).join(", ")} ${DECOMPOSED_SIZES.join("-")}`;
  return { source: `${source}${masters}; ${pairs} pairs of runs for the control layer`, tallies };
}

function episodeOf(head: Episode["head"], families: FamilyName[], seed: number): Episode {
  const random = new Random(seed);
  if (head === "smoothing") {
    const name = random.pick(families);
    const [least, most] = TRAINING_SIZES[name];
    return { head, problem: FAMILIES[name].generate(random.between(least, (least + most) >> 1), seed) };
  }
  const problem = random.pick(Object.values(DECOMPOSED))(random, random.between(...DECOMPOSED_SIZES));
  // Most callers who solve every round name no convexity rows either.
  return { head, problem: head === "solving" ? { ...problem, convexity: undefined } : problem };
}
