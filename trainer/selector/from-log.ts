/** Training on a log. Each part is kept only if it saves work on replays, and the whole only if it does on unseen ones. */
import { readModelFor } from "../../node/models.ts";
import type { Model } from "../../shared/nn/model.ts";
import { addEverything, play, servedBy } from "./episode.ts";
import { evolveControl } from "./evolution.ts";
import { fitFirstDuals } from "./fit-first-duals.ts";
import { asRival, type Rival, type Tally, tally } from "./judge.ts";
import type { LogIndex } from "./log.ts";
import { type Replay, replayOf } from "./replay.ts";
import { isHeldOut, type Outcome, type Training } from "./training.ts";

/** What fits in about a gigabyte at the sizes that the expert can label. */
const MOST_EXAMPLES = 4000;
const MOST_EXAMPLES_A_RUN = 60;
const MOST_REPLAYS = 60;
/** More pairs than this on one replay would only learn it by heart. */
const PAIRS_A_REPLAY = 25;
/** How many of the taught runs decide whether a part is kept. */
const DECIDING_RUNS = 8;

export async function learnFromLog(training: Training, file: string, { runs }: LogIndex): Promise<Outcome> {
  const count = Math.min(MOST_EXAMPLES_A_RUN, Math.ceil(MOST_EXAMPLES / runs.length));
  const order = training.random.shuffle([...runs]).slice(0, MOST_EXAMPLES);
  const [taught, heldOut]: Replay[][] = [[], []];
  for (const [at, run] of order.slice(0, MOST_REPLAYS).entries()) {
    if (training.report(`reading run ${at + 1}`) > 0.1 && heldOut.length > 0) break;
    const replay = await replayOf(file, run.lines);
    if (replay) (isHeldOut(at) ? heldOut : taught).push(replay);
  }
  const start = training.model();
  const deciding = taught.slice(0, DECIDING_RUNS);
  let best = { model: start, work: (await tally(asRival(start), deciding)).work };
  const keepIfBetter = async (): Promise<void> => {
    const model = training.model();
    const { work } = await tally(asRival(model), deciding);
    // Without a replay or a trained start, there is nothing to go by but the fit itself.
    if (work < best.work || deciding.length === 0 || (best.model === start && !training.options.start))
      best = { model, work };
    else training.adopt(best.model);
  };

  // The graph network sees no master with convexity rows.
  if (!training.options.control && (taught.length === 0 || taught.some(({ head }) => head === "smoothing"))) {
    await training.label(
      0.35,
      (at) =>
        order[at] && {
          name: `${order[at].digest.slice(0, 24)}-${count}`,
          source: { file, lines: order[at].lines, count },
        },
    );
    training.fit(0.55);
    await keepIfBetter();
  }
  const featureCount = taught[0]?.rowFeatures?.[0].length ?? 0;
  const described = taught.filter(({ rowFeatures }) => rowFeatures?.[0].length === featureCount);
  if (described.length > 0) {
    const { architecture, parameters, ...rest } = training.model();
    const first = fitFirstDuals(described, featureCount, training.random);
    training.adopt({
      ...rest,
      architecture: { ...architecture, rowFeatures: featureCount },
      parameters: { ...parameters, ...first },
    });
    await keepIfBetter();
  }
  if (training.architecture.control && taught.length > 0) {
    const model = training.model();
    const goesOn = (pair: number) =>
      pair < PAIRS_A_REPLAY * taught.length && training.report("training the control layer") < 0.85;
    await evolveControl(
      model,
      (pair) => (goesOn(pair) ? taught[pair % taught.length] : null),
      training.random,
    );
    training.adopt(model);
    await keepIfBetter();
  }

  const source = `a log of ${runs.length} runs`;
  // A log of one run can only be judged on that run.
  const judged = heldOut.length > 0 ? heldOut : taught;
  if (judged.length === 0) return { source };
  training.report("replaying");
  const tallies = await compare(
    await training.stored(),
    training.options.start && start,
    judged,
    taught.at(-1) ?? judged[0],
  );
  const keptStart = tallies.start !== undefined && tallies.trained.work >= tallies.start.work;
  if (keptStart) training.adopt(start);
  return { source, tallies, keptStart };
}

async function compare(
  trained: Model,
  start: Model | undefined,
  replays: Replay[],
  previous: Replay,
): Promise<Record<string, Tally>> {
  const shipped = await readModelFor("columns", "columns");
  const rivals: Record<string, Rival> = {
    trained: asRival(trained),
    ...(start && { start: asRival(start) }),
    shipped: asRival(shipped),
    everything: async () => addEverything,
  };
  const tallies: Record<string, Tally> = {};
  for (const [name, rival] of Object.entries(rivals)) tallies[name] = await tally(rival, replays);
  // The control for learned first duals.
  if (replays[0].rowFeatures) {
    const { state } = await play(previous, await servedBy(shipped, previous));
    tallies.lastDuals = await tally(
      (replay, lastState) => servedBy(shipped, replay, lastState),
      replays,
      state,
    );
  }
  return tallies;
}
