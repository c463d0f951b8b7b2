import { startNodeBackend } from "../../node/backend.ts";
import { readModel } from "../../node/models.ts";
import type { Model } from "../../shared/nn/model.ts";
import { qForward } from "../../shared/nn/structure2vec.ts";
import {
  POLICY_PROBLEM_NAMES,
  type PolicyProblem,
  type PolicyProblemName,
  PROBLEMS,
} from "../../shared/problems/index.ts";
import { sizeOf } from "../../shared/solve/learned.ts";
import { EdgewiseError } from "../../shared/support/errors.ts";
import { Random } from "../../shared/support/random.ts";
import { batchLoss } from "../../trainer/policy/loss.ts";
import { drawExample, generatedSource } from "../../trainer/policy/source.ts";
import { search } from "../../trainer/policy/teacher.ts";
import { type Gradients, lossAndGradients } from "../../trainer/runtime/gradients.ts";
import { startNativeBackend } from "../../trainer/runtime/native.ts";
import { median } from "../support/statistics.ts";
import type { BenchOptions } from "../support/suite.ts";
import { type Cell, table } from "../support/table.ts";

const BATCH_SIZE = 16;
/** Both backends work in float32, and add in different orders. */
const AGREEMENT = 1e-3;

interface Timed {
  loss: number;
  gradients: Gradients;
  ms: number;
}

export async function run({ quick }: BenchOptions): Promise<string> {
  const models = await Promise.all(POLICY_PROBLEM_NAMES.map((name) => readModel(name)));
  const steps = models.map(gradientStep);
  await startNodeBackend();
  const wasm = steps.map((step) => timed(step, quick));
  const native = (await hasNativeBackend()) ? steps.map((step) => timed(step, quick)) : null;
  const stepRows = models.map(({ name }, at) => [
    name,
    wasm[at].ms,
    ...(native ? [native[at].ms, ...differences(wasm[at], native[at])] : ["not installed", "", ""]),
  ]);
  return [
    "### The shipped models",
    "From their cards. Ratios are to the search's answers on the trainer's own validation instances. Training time is wall time, with other work on the machine.",
    table(
      ["Model", "KB", "Ratio", "Before quantizing", "Best rule", "Minutes", "Command"],
      models.map(cardRow),
    ),
    "### One gradient step",
    `Loss and gradients of ${BATCH_SIZE} opening states, on one core. The differences are relative, between the backends.`,
    table(["Model", "wasm ms", "Native ms", "Loss differs by", "Gradients differ by"], stepRows),
  ].join("\n\n");
}

function cardRow({ name, bytes, card: { validation, trainingSeconds, command } }: Model): Cell[] {
  const ratios = [validation.ratio, validation.unquantizedRatio, validation.handWrittenRatio];
  return [
    name,
    bytes / 1000,
    ...ratios.map((ratio) => ratio.toFixed(4)),
    trainingSeconds / 60,
    `\`${command}\``,
  ];
}

function gradientStep(model: Model): () => Omit<Timed, "ms"> {
  const name = model.problem as PolicyProblemName;
  const { policy }: PolicyProblem = PROBLEMS[name];
  const random = new Random(0);
  const batch = Array.from({ length: BATCH_SIZE }, () => drawExample(generatedSource(name), random))
    .flatMap((example) => search(name, example, 1, 0) ?? [])
    .map(({ instance, solution }) => {
      const environment = policy.start(instance);
      const observation = environment.observe();
      return { observation, agreement: environment.agreement(solution), action: 0, reward: 0, later: null };
    });
  const observations = batch.map(({ observation }) => observation);
  return () =>
    lossAndGradients(
      model.parameters,
      (tensors) => qForward({ ...policy, ...sizeOf(model), tensors }, observations),
      batchLoss(policy, batch, Array(batch.length).fill(0)),
    );
}

function timed(step: () => Omit<Timed, "ms">, quick: boolean): Timed {
  const times = Array.from({ length: quick ? 5 : 60 }, () => {
    const start = performance.now();
    step();
    return performance.now() - start;
  });
  return { ...step(), ms: median(times) };
}

async function hasNativeBackend(): Promise<boolean> {
  try {
    await startNativeBackend();
    return true;
  } catch (error) {
    if (error instanceof EdgewiseError) return false;
    throw error;
  }
}

function differences(wasm: Timed, native: Timed): string[] {
  const [ours, theirs] = [wasm, native].map(({ gradients }) =>
    Object.values(gradients).flatMap((part) => [...part]),
  );
  const gaps = [
    Math.abs(native.loss / wasm.loss - 1),
    Math.hypot(...ours.map((gradient, at) => gradient - theirs[at])) / Math.hypot(...ours),
  ];
  if (!gaps.every((gap) => gap < AGREEMENT))
    throw new Error(`The backends disagree by ${gaps.join(" and ")}.`);
  return gaps.map((gap) => gap.toExponential(0));
}
