/** One learner, as the process that `Learners` starts for it. */

import { startNodeBackend } from "../../node/backend.ts";
import type { Parameters } from "../../shared/nn/model.ts";
import { startNativeBackend } from "../runtime/native.ts";
import type { Example, ReferencedExample } from "./example.ts";
import { Learner, type LearnerSetup, type Schedule } from "./learner.ts";

let learner: Learner;

// Ctrl-C reaches every process of the group, but the parent still wants this one's round.
process.on("SIGINT", () => {});
process.on("disconnect", () => process.exit());

export async function start(setup: LearnerSetup & { native: boolean }): Promise<void> {
  await (setup.native ? startNativeBackend() : startNodeBackend());
  learner = new Learner(setup);
}

export function reference(examples: Example[]): ReferencedExample[] {
  return learner.reference(examples);
}

export function validate(task: { parameters: Parameters; examples: ReferencedExample[] }): number[] {
  return learner.validate(task.parameters, task.examples);
}

export function trainRound({
  parameters,
  schedule,
}: {
  parameters: Parameters;
  schedule: Schedule;
}): Parameters {
  learner.trainRound(parameters, schedule);
  return parameters;
}
